"""An event's final order, and its champion if it has one."""

from dataclasses import replace
from typing import NamedTuple

from tournaments.brackets import Bracket
from tournaments.models import Entry, Event, Pairing
from tournaments.selectors.bracket import bracket_of
from tournaments.selectors.rounds import open_tables, with_details
from tournaments.selectors.standings import standings_of
from tournaments.standings import Standing


class Placing(NamedTuple):
    place: int
    #: Its `behind_on` is about the placing above, and may be "bracket" or "disqualification".
    standing: Standing
    champion: bool


def placings_of(event: Event) -> list[Placing]:
    """Return the final order: by bracket, then Swiss, with the disqualified last.

    If the event finished with its bracket undecided, those who got furthest share their last place.
    """
    bracket, rows = bracket_of(event), standings_of(event)
    order = {entry: n for n, entry in enumerate(bracket.ranking if bracket else ())}
    barred = set(
        event.entries.filter(status=Entry.Status.DISQUALIFIED).values_list("pk", flat=True)
    )
    rows.sort(key=lambda row: (row.entry in barred, order.get(row.entry, len(order))))
    if not rows:
        return []
    crowned = event.finished and not _why_not_champion(event, bracket, rows[0].entry)
    reached = bracket.reached if bracket and event.finished else {}
    furthest = max(reached.values(), default=0)
    level = {entry for entry, column in reached.items() if column == furthest} - barred
    placings = []
    for place, (above, row) in enumerate(zip([None, *rows], rows, strict=False), 1):
        if above is None or row.entry in level:
            behind_on = None
        elif row.entry in barred and above.entry not in barred:
            behind_on = "disqualification"
        else:
            behind_on = "bracket" if above.entry in order else _ahead_on(event, above, row)
        shown = len(level) if row.entry in level else place
        placings.append(Placing(shown, replace(row, behind_on=behind_on), crowned and place == 1))
    return placings


def no_champion_reason(event: Event) -> str:
    """Return why the event has no champion, or would have none if it finished now. Else ""."""
    placings = placings_of(event)
    if not placings:
        return "Nobody has played."
    return _why_not_champion(event, bracket_of(event), placings[0].standing.entry)


def _why_not_champion(event: Event, bracket: Bracket | None, first: int) -> str:
    tables = Pairing.objects.filter(round__event=event).exclude(match=None)
    if event.entries.get(pk=first).status == Entry.Status.DISQUALIFIED:
        return "Everyone was disqualified."
    if event.has_bracket:
        final = bracket.matches[-1] if bracket and bracket.matches else None
        if final is None or final.winner is None:
            return "Nobody has won the final."
        if final.winner != first:
            return "The winner of the final was disqualified."
        # Otherwise a correction could hand the title to whoever lost the final that was played.
        if final.state == "walkover" and tables.filter(slot=final.key).exists():
            return "A correction changed the finalists, and their final was not played."
    elif open_tables(event).exists():
        return "A result is missing."
    own = with_details(tables.filter(places__entry=first))
    if not any(p.won and p.entry_id == first for table in own for p in table.places.all()):
        return "Whoever is first has won no match."
    if all(table.score is None or table.score.forfeit for table in own):
        return "Whoever is first has played no match."
    return ""


def _ahead_on(event: Event, above: Standing, below: Standing) -> str:
    if below.kept_from:
        return "advance"
    if below.behind_on == "drop" or below.points > above.points:
        return "drop"
    criteria = ("points", *event.tiebreaker_keys)
    return next((key for key in criteria if getattr(above, key) != getattr(below, key)), "lot")
