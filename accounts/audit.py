"""Writes and reads the audit log."""

from django.db.models import Model, QuerySet

from accounts.actors import Actor
from accounts.models import AuditEntry


def subject_key(model: type[Model] | Model, pk: object) -> str:
    return f"{model._meta.label_lower}:{pk}"


def record(subject: Model, action: str, text: str, *, by: Actor) -> AuditEntry:
    return AuditEntry.objects.create(
        player=by.player, subject=subject_key(subject, subject.pk), action=action, text=text
    )


def entries(*subjects: str) -> QuerySet[AuditEntry]:
    return AuditEntry.objects.filter(subject__in=subjects).select_related("player")
