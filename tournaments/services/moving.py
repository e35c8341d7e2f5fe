"""Moves a table to another number. The caller holds the event's lock, and has checked `by`."""

from django.core.exceptions import ValidationError

from accounts.actors import Actor
from accounts.sentences import joined, sentence
from tournaments.hooks import tables_changed
from tournaments.models import Pairing
from tournaments.services.changes import log_change
from tournaments.services.seats import give_numbers
from tournaments.services.versions import NOBODY


def move_table(pairing: Pairing, number: int, *, by: Actor) -> Pairing | None:
    """Move the table's players. Whoever sat at `number` takes their place, and is returned."""
    round, vacated = pairing.round, pairing.table
    if vacated is None or vacated == number:
        return None
    displaced = round.pairings.filter(table=number).first()
    numbers = {pairing: number} | ({displaced: vacated} if displaced else {})
    seated = {table: table.entries for table in numbers}
    for table, to in numbers.items():
        for entry in seated[table]:
            if entry.fixed_table not in (None, to):
                raise ValidationError(
                    f"{entry} has the fixed table {entry.fixed_table}, so {str(table).lower()} "
                    f"cannot move to table {to}."
                )
    give_numbers(round, numbers)
    moves = [sentence("{} to table {}", joined(" v ", seated[t]), n) for t, n in numbers.items()]
    text = sentence("Round {}: moved {}.", round.number, joined(", and ", moves))
    moved = [entry.pk for entries in seated.values() for entry in entries]
    if round.published:
        tables_changed(round, moved)
    log_change(round.event, "pairing", text, by=by, to=moved if round.published else NOBODY)
    return displaced
