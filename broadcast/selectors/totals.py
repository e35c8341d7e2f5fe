"""A match's main totals, such as life, and its games: as recorded, or as they were counted."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db.models import OuterRef, QuerySet, Subquery, Sum
from django.http import Http404

from broadcast.models import Tally
from firmware_bridge.scoresheet import scoresheet
from hall.prepared import prepared
from matches import engine
from matches.models import Match, MatchGame, Seat
from matches.outcomes import GameResult, games_won, running_totals
from tournaments.models import Pairing


class Totals(NamedTuple):
    #: "record" or "counter", or "" if nobody counts.
    source: str
    #: The number of the game in play, if that is known.
    game: int | None
    #: One for each of `holders`, or none.
    totals: Sequence[int]
    #: The games that each side has won.
    wins: Sequence[int]
    #: Each side's points from the finished games, in a match for a running total.
    running: Sequence[int]


def total_name(match: Match) -> str:
    return match.definition.rules.totals[0]


def holders(match: Match) -> list[list[Seat]]:
    """Return who has each main total, side by side: a player, or partners who share one."""
    if match.definition.teams_share_total:
        return match.sides
    return [[seat] for side in match.sides for seat in side]


def starting_totals(match: Match) -> list[int]:
    return [match.definition.starting_total] * len(holders(match))


def tally_of(match: Match) -> Tally:
    """Return the match's counter, which is unsaved until its first tap.

    It starts after the games that are recorded, such as one that a penalty gave.
    """
    if tally := _tally.first(match.pk):
        return tally
    ended = [game for game in match.all_games() if game.finished and not game.set_aside]
    totals = [[game.points[seats[0].side] for seats in holders(match)] for game in ended]
    leaders = (game.leaders or [] for game in ended)
    winners = [sides[0] if len(sides) == 1 else None for sides in leaders]
    return Tally(match=match, totals=[*totals, starting_totals(match)], winners=winners)


@prepared
def _tally(match_id: int) -> QuerySet[Tally]:
    return Tally.objects.filter(match=match_id)


def get_played_table(event_id: int, pairing_id: int) -> Pairing:
    tables = Pairing.objects.filter(round__event=event_id).exclude(match=None)
    if pairing := tables.select_related("round__event").filter(pk=pairing_id).first():
        return pairing
    raise Http404("Nobody is playing at this table. It may have been paired again.")


def counter_version(event_id: int, pairing_id: int) -> str:
    return "-".join(str(number or 0) for number in _versions.first(event_id, pairing_id) or [0])


@prepared
def _versions(event_id: int, pairing_id: int) -> QuerySet[Pairing, Any]:
    taps = Subquery(Tally.objects.filter(match=OuterRef("match")).values("version"))
    table = Pairing.objects.filter(round__event=event_id, pk=pairing_id).exclude(match=None)
    return table.values_list("match", "match__version", taps)


def recorded_so_far(match: Match) -> int:
    """Count what has been entered at the table: moves, and rounds from a push-button counter."""
    moves: int = match.games.aggregate(moves=Sum("last_number", default=0))["moves"]
    return moves + (match.round_entries.count() if match.definition.counter else 0)


def totals_of(match: Match) -> Totals:
    """Return the totals from the record or from the counter, whichever was used last."""
    games = [game for game in match.all_games() if not game.set_aside]
    ended = [GameResult(game.leaders or (), game.points) for game in games if game.finished]
    sides, tally = len(match.sides), _tally.first(match.pk)
    recorded, winners = recorded_so_far(match), tally.winners if tally else []
    # Either may lack a game that the other has.
    wins = [max(won, winners.count(side)) for side, won in enumerate(games_won(ended, sides).wins)]
    running = running_totals(ended, sides) if match.running_total and ended else ()
    if tally and tally.recorded >= recorded:
        if match.running_total and tally.winners:
            running = _counted_points(match, tally)
        return Totals("counter", tally.game, tally.totals[-1], wins, running)
    if games and (recorded or match.mode == Match.Mode.DEALT):
        return Totals("record", games[-1].number, _recorded(match, games[-1]), wins, running)
    return Totals("", None, (), wins, running)


def _counted_points(match: Match, tally: Tally) -> list[int]:
    points = [0] * len(match.sides)
    for totals in tally.totals[:-1]:
        for seats, total in zip(holders(match), totals, strict=True):
            points[seats[0].side] += total
    return points


def _recorded(match: Match, game: MatchGame) -> list[int]:
    # A team's push-button counter is a round ahead of the record until the other team's has come.
    if match.definition.counter and match.mode == Match.Mode.TABLE and (sheet := scoresheet(match)):
        return [sheet.columns[seats[0].side].health for seats in holders(match)]
    state, rules = engine.read_position(match, game), match.definition.rules
    places = (game.order.index(seats[0].position) for seats in holders(match))
    return [rules.seat_totals(state, place)[total_name(match)] for place in places]
