"""Finds the tables and the players that an event shares with another one in the room."""

from collections import defaultdict
from typing import NamedTuple

from files.names import normalize_name
from matches.models import Match
from tournaments.models import Entry, Event, Member, Pairing, Round
from tournaments.selectors.bracket import not_knocked_out
from tournaments.selectors.room import current_rounds
from tournaments.selectors.standings import playing_filter


class SharedPlayer(NamedTuple):
    name: str
    #: Their entry in the event that asks.
    entry_id: int


class Clash(NamedTuple):
    """What is shared with one other event."""

    event_id: int
    name: str
    tables: list[int]
    players: list[SharedPlayer]


class Clashes(NamedTuple):
    others: list[Clash]
    #: If tables clash, a first table from which this event's would not.
    free_from: int | None

    def __bool__(self) -> bool:
        return bool(self.others)


def clashes_of(round: Round) -> Clashes:
    """Compare an event's last round, which may be a preview, with the others' current ones."""
    event = round.event
    others = current_rounds()
    others.pop(event.pk, None)
    if not others:
        return Clashes([], None)
    at_tables = [pk for _, mode, pk in others.values() if mode == Match.Mode.TABLE]
    rounds = [] if event.online else at_tables
    tables: dict[int, set[int]] = defaultdict(set)
    numbered = Pairing.objects.filter(round__in=[round.pk, *rounds], table__isnull=False)
    for event_id, table in numbered.values_list("round__event", "table") if rounds else ():
        tables[event_id].add(table or 0)
    own, players = tables.pop(event.pk, set()), _shared_players(event, list(others))
    found = [
        Clash(pk, name, sorted(own & tables[pk]), players[pk]) for pk, (name, *_) in others.items()
    ]
    found = [clash for clash in found if clash.tables or clash.players]
    taken = set[int]().union(*tables.values())
    return Clashes(found, _free_from(taken, len(own)) if own & taken else None)


def _shared_players(event: Event, others: list[int]) -> dict[int, list[SharedPlayer]]:
    active = Member.objects.filter(entry__status=Entry.Status.ACTIVE)
    elsewhere = active.filter(
        event__in=others, player__in=active.filter(event=event).values("player")
    )
    shared = list(elsewhere.values_list("event", "player", "player__name"))
    found: dict[int, list[SharedPlayer]] = defaultdict(list)
    if not shared:
        return found
    own = _still_playing(event)
    theirs = {e.pk: _still_playing(e) for e in Event.objects.filter(pk__in={r[0] for r in shared})}
    for event_id, player, name in sorted(shared, key=lambda row: normalize_name(row[2])):
        if player in own and player in theirs[event_id]:
            found[event_id].append(SharedPlayer(name, own[player]))
    return found


def _still_playing(event: Event) -> dict[int, int]:
    """Return the entry of each player who has more to play."""
    entries = event.entries.filter(playing_filter(event), not_knocked_out(event))
    return dict(event.members.filter(entry__in=entries).values_list("player", "entry"))


def _free_from(taken: set[int], count: int) -> int:
    """Return the lowest of 1, 11, 21 and so on that begins a run of `count` free tables."""
    starts = range(1, max(taken) + 11, 10)
    return next(start for start in starts if taken.isdisjoint(range(start, start + count)))
