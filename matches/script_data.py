"""The data for the table's script. It comes from a `LiveTable`, so it leaks nothing."""

from collections.abc import Iterator
from typing import Any

from msgspec import to_builtins

from games.core.rules import Rules
from games.core.views import View
from matches.models import Match, Seat
from matches.motion import verdict_of
from matches.table import LiveTable


def script_data(match: Match, seat: Seat | None, table: LiveTable | None) -> dict[str, Any]:
    data = {"version": match.version, "sit": bool(seat and not match.score)}
    if table is None:
        return data | {"status": "Nothing is recorded yet.", "served": [], "offers": []}
    view, rules = table.view, match.definition.rules
    zones = [*(zone for each in view.seats for zone in each.zones.values()), *view.zones.values()]
    return data | {
        "key": table.game.last_key,
        "number": table.game.last_number,
        "game": table.game.number,
        "dealt": view.dealt,
        "playing": table.prompt is not None,
        "status": "The game is over." if table.game.finished else "The match has its result.",
        "seats": [{"name": each.name, "ref": each.ref, "team": each.team} for each in view.seats],
        "own_seat": table.own_seat,
        "served": table.seats_served,
        "speaks_for": table.speaks_for,
        "speaker": table.speaker,
        "prompt": to_builtins(table.prompt),
        "offers": to_builtins(table.offers),
        "verbs": to_builtins(rules.verbs),
        "undoes": table.undoes,
        "answered": [vars(each) for each in table.answered],
        "zones": [zone.ref for zone in zones],
        "moves": to_builtins(table.cues),
        "verdict": to_builtins(verdict_of(match, table.game, _addressed(table))),
        "holders": list(_holders(rules, view)),
    }


def _addressed(table: LiveTable) -> int | None:
    """Return the seat whose victory or defeat it is, unless the device serves other sides too."""
    teams = {table.view.seats[seat].team for seat in table.speaks_for}
    return table.own_seat if len(teams) <= 1 else None


def _holders(rules: Rules[Any], view: View[Any]) -> Iterator[dict[str, object]]:
    """Yield each player and piece that has values to adjust."""
    for seat in view.seats:
        yield {"ref": seat.ref, "label": seat.name, "keys": rules.totals}
    zones = (z for seat in view.seats for z in seat.zones.values() if z.name in rules.play_zones)
    for piece in (piece for zone in zones for piece in zone.pieces if rules.piece_values):
        if piece.card:
            yield {"ref": piece.stable_ref, "label": piece.ref, "keys": rules.piece_values}
