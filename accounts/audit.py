"""Writes and reads the audit log."""

from collections.abc import Mapping, Sequence
from datetime import timedelta

from django.db.models import Model, QuerySet
from django.utils import timezone

from accounts.actors import Actor
from accounts.models import AuditEntry, Mention, Player
from accounts.sentences import NameSpan, Sentence, sentence, to_sentence
from hall.bulk import create_rows, insert_rows
from hall.prepared_writes import insert

#: The action of an entry that says that an official read something hidden.
READ = "read"
ONE_READING = timedelta(minutes=10)


def subject_key(model: type[Model] | Model, pk: object) -> str:
    return f"{model._meta.label_lower}:{pk}"


def record(subject: Model, action: str, text: Sentence | str, *, by: Actor) -> AuditEntry:
    """Log a change. A text that names a player must be built with `accounts.sentences`."""
    key = subject_key(subject, subject.pk)
    entry = insert(AuditEntry(player=by.player, subject=key, action=action, text=str(text)))
    _store_mentions({entry.pk: to_sentence(text)})
    return entry


def record_all(action: str, texts: Sequence[tuple[str, Sentence]], *, by: Actor) -> None:
    """Log many changes, each given as its subject's key and its text."""
    rows = [(subject, text.text) for subject, text in texts]
    ids = create_rows(AuditEntry, ["subject", "text"], rows, player_id=by.player_id, action=action)
    _store_mentions(dict(zip(ids, (text for _, text in texts), strict=True)))


def record_reading(subject: Model, text: str, *, by: Actor) -> None:
    """Log a reading that takes many requests, as stepping through a replay does, only once."""
    earlier = entries(subject_key(subject, subject.pk)).filter(player=by.player, text=text)
    if not earlier.filter(at__gt=timezone.now() - ONE_READING).exists():
        record(subject, READ, text, by=by)


def entries(*subjects: str) -> QuerySet[AuditEntry]:
    return AuditEntry.objects.filter(subject__in=subjects).select_related("player")


def entries_naming(player: Player) -> QuerySet[AuditEntry]:
    return AuditEntry.objects.filter(pk__in=player.mentions.values("entry"))


def update_name(player: Player) -> None:
    """Write the player's present name wherever the log refers to them."""
    for entry in list(entries_naming(player)):
        names = tuple(map(NameSpan._make, entry.mentions.values_list("player", "start", "end")))
        _rewrite(entry, Sentence(entry.text, names).renamed(player.pk, player.name))


def redact(personal: QuerySet[AuditEntry], player: Player) -> None:
    """Remove all that these entries say, because they hold typed words by or about the player."""
    for entry in list(personal):
        _rewrite(entry, sentence("About {}.", player))


def _rewrite(entry: AuditEntry, text: Sentence) -> None:
    entry.text = text.text
    entry.save(update_fields=["text"])
    entry.mentions.all().delete()
    _store_mentions({entry.pk: text})


def _store_mentions(texts: Mapping[int, Sentence]) -> None:
    if rows := [(pk, *span) for pk, text in texts.items() for span in text.names]:
        insert_rows(Mention, ["entry_id", *NameSpan._fields], rows)
