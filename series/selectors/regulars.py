"""Finds who usually comes, and who has qualified for a final."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from typing import NamedTuple

from django.db.models import Q

from accounts.models import Player
from files.names import normalize_name
from series.models import Series
from series.selectors.series import part_of
from series.selectors.standings import table_of
from tournaments.models import Entry, Event, Member

#: How many events make someone a regular, and how many entries a form offers.
RECENT_EVENTS, MAX_OFFERED = 8, 256
#: The ids of an entry's players, in rising order.
Team = tuple[int, ...]


class Regular(NamedTuple):
    players: Team
    name: str
    #: How many of the recent events they entered.
    events: int


class Qualifier(NamedTuple):
    players: Team
    name: str
    #: A team has the sum of its players' points, and its rank among the teams.
    rank: int
    points: int


def regulars_for(event: Event, *, again: bool = False) -> list[Regular]:
    """Return those who entered the latest events of its series, or else of its game.

    The most frequent come first. Whoever is in the event is left out, unless it is to run `again`.
    """
    part = part_of(event)
    alike = Q(in_series__series=part.series_id) if part else Q(game=event.game)
    begun = Event.objects.filter(alike, team_size=event.team_size).exclude(started_at=None)
    recent = list(begun.exclude(pk=event.pk).values_list("pk", flat=True)[:RECENT_EVENTS])
    entered = set() if again else set(event.members.values_list("player", flat=True))
    counts, names = _teams_in([event.pk, *recent[: RECENT_EVENTS - 1]] if again else recent)
    regulars = [
        Regular(team, names[team], count)
        for team, count in counts.items()
        if entered.isdisjoint(team)
    ]
    return sorted(regulars, key=lambda r: (-r.events, normalize_name(r.name)))[:MAX_OFFERED]


def qualifiers_of(series: Series, team_size: int) -> list[Qualifier]:
    """Return the players who may be invited, or the teams that have played, the best first."""
    table = table_of(series)
    if team_size == 1:
        barred = _barred_players()
        able = [(row, name) for row, name in table if row.player not in barred][:MAX_OFFERED]
        return [Qualifier((row.player,), name, row.rank, row.points) for row, name in able]
    points = {row.player: row.points for row, _ in table}
    finished = series.parts.filter(
        final=False, event__team_size=team_size, event__status=Event.Status.FINISHED
    )
    _, names = _teams_in(list(finished.values_list("event", flat=True)))
    sums = {team: sum(map(points.__getitem__, team)) for team in names if points.keys() >= {*team}}
    ranked = sorted(sums, key=lambda team: (-sums[team], normalize_name(names[team])))
    totals = [sums[team] for team in ranked]
    return [
        Qualifier(team, names[team], totals.index(sums[team]) + 1, sums[team])
        for team in ranked[:MAX_OFFERED]
    ]


def without_overlaps(qualifiers: Iterable[Qualifier]) -> list[Qualifier]:
    """Keep only the best team of each player."""
    kept, taken = [], set[int]()
    for qualifier in qualifiers:
        if taken.isdisjoint(qualifier.players):
            kept.append(qualifier)
            taken.update(qualifier.players)
    return kept


def _teams_in(events: Collection[int]) -> tuple[Counter[Team], dict[Team, str]]:
    """Return how often each team entered, and its name, for those who could enter again."""
    members = Member.objects.filter(event__in=events).exclude(entry__status=Entry.Status.WAITING)
    entries: dict[int, dict[int, str]] = defaultdict(dict)
    for entry, player, name in members.values_list("entry", "player", "player__name"):
        entries[entry][player] = name
    counts, names, barred = Counter[Team](), {}, _barred_players()
    for players in entries.values():
        if barred.isdisjoint(players):
            counts[team := tuple(sorted(players))] += 1
            names[team] = " & ".join(players.values())
    return counts, names


def _barred_players() -> set[int]:
    barred = Player.objects.exclude(banned_at=None, erased_at=None)
    return set(barred.values_list("pk", flat=True))
