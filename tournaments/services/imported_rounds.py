"""Rounds that were played elsewhere, for imports."""

from collections.abc import Sequence
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.db import transaction

from accounts.actors import Actor
from matches.scores import Score
from matches.services.results import report_result
from tournaments.access import require_organiser
from tournaments.models import Pairing, Round
from tournaments.pairing import PairedTable
from tournaments.services import seats
from tournaments.services.changes import ensure_unfinished, lock_event, record_change
from tournaments.services.rounds import mark_published


class ImportedTable(NamedTuple):
    """A table, or one entry alone, whose score is then the games that it won and lost."""

    entries: tuple[int, ...]
    #: None for a table that is still out.
    score: Score | None
    #: Seat by seat, partners apart.
    sides: tuple[str, ...] = ()
    #: In a bracket, its bout's key.
    slot: str = ""
    number: int | None = None
    #: The length of its match, where the score needs a longer one than the round has.
    best_of: int = 1
    #: A bye that the organiser gave.
    awarded: bool = False


@transaction.atomic
def record_round(
    event_id: int,
    played: Sequence[ImportedTable],
    *,
    by: Actor,
    knockout: bool = False,
    label: str = "",
) -> Round:
    """Adds the next round, published, with its results."""
    event = lock_event(event_id)
    require_organiser(by, event, "add a round")
    ensure_unfinished(event)
    if event.rounds.filter(published_at=None).exists():
        raise ValidationError("Publish or discard the preview first.")
    entries = [entry for row in played for entry in row.entries]
    if len(set(entries) & set(event.entries.values_list("pk", flat=True))) < len(entries):
        raise ValidationError("A round holds entries of its own event, each at most once.")
    round = event.rounds.create(number=event.rounds.count() + 1, knockout=knockout, label=label)
    mark_published(round)
    tables = [row for row in played if len(row.entries) > 1]
    pairings = seats.store_tables(
        round,
        [PairedTable(row.entries, row.sides) for row in tables],
        [row.slot for row in tables],
        prefer=[row.number for row in tables if row.number],
    )
    seats.open_matches(round, pairings)
    for pairing, row in zip(pairings, tables, strict=True):
        assert pairing.match is not None
        if row.best_of > pairing.match.best_of:
            pairing.match.best_of = row.best_of
            pairing.match.touch("best_of")
        if row.score:
            report_result(pairing.match.pk, row.score, by=by)
    for row in played:
        if len(row.entries) == 1:
            _record_bye_or_loss(round, row)
    record_change(event, "publish", f"Added round {round.number} with its results.", by=by)
    return round


def _record_bye_or_loss(round: Round, row: ImportedTable) -> None:
    score = row.score or Score((2, 0))
    won = Pairing.Kind.AWARDED if row.awarded else Pairing.Kind.BYE
    pairing = seats.sit_out(round, row.entries[0], won if score.winner == 0 else Pairing.Kind.LOSS)
    if pairing.kind == Pairing.Kind.LOSS:  # a bye is always 2–0
        pairing.games = [*score.wins, score.draws]
        pairing.save(update_fields=["games"])
