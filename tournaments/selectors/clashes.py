"""Finds the tables and the players that an event shares with another one in the room."""

from collections import defaultdict
from typing import NamedTuple

from django.db.models import QuerySet

from files.names import normalize_name
from matches.models import Match
from tournaments.models import Entry, Event, Member, Pairing, Round
from tournaments.selectors.room import current_rounds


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
    playing = Member.objects.filter(entry__status=Entry.Status.ACTIVE)
    elsewhere = playing.filter(event__in=others, player__in=_playing_in(event).values("player"))
    shared = list(elsewhere.values_list("event", "player", "player__name"))
    own = dict(_playing_in(event).values_list("player", "entry")) if shared else {}
    found = defaultdict(list)
    for event_id, player, name in sorted(shared, key=lambda row: normalize_name(row[2])):
        found[event_id].append(SharedPlayer(name, own[player]))
    return found


def _playing_in(event: Event) -> QuerySet[Member]:
    return event.members.filter(entry__status=Entry.Status.ACTIVE)


def _free_from(taken: set[int], count: int) -> int:
    """Return the lowest of 1, 11, 21 and so on that begins a run of `count` free tables."""
    starts = range(1, max(taken) + 11, 10)
    return next(start for start in starts if taken.isdisjoint(range(start, start + count)))
