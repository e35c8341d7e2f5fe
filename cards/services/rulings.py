from datetime import date

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from accounts import audit
from accounts.actors import Actor
from accounts.permissions import Permission
from cards.models import Card, Ruling
from cards.services.versions import ensure_not_future


@transaction.atomic
def add_ruling(card: Card, text: str, dated: date | None = None, *, by: Actor) -> Ruling:
    by.require(Permission.EDIT_CARDS, "add a ruling")
    if not text.strip():
        raise ValidationError({"text": "Write the ruling."})
    ensure_not_future(dated)
    ruling = card.rulings.create(text=text.strip(), dated=dated or timezone.localdate())
    audit.record(card, "ruling.add", f"Ruled on {card}: {ruling}", by=by)
    return ruling


@transaction.atomic
def remove_ruling(ruling: Ruling, *, by: Actor) -> None:
    by.require(Permission.EDIT_CARDS, "remove a ruling")
    audit.record(ruling.card, "ruling.remove", f"Withdrew from {ruling.card}: {ruling}", by=by)
    ruling.delete()
