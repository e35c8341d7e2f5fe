"""A dealt match as casters see it: with its hands, as it stood their link's delay ago.

All of it is built from the moves up to that moment. A later move, even an undo, is never read.
"""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet

from broadcast.models import CasterLink, FeaturePeriod
from broadcast.selectors.links import find_link
from games.core.events import seat_audience
from games.core.history import replay_steps
from games.core.rules import Rules
from games.core.state import State
from games.core.views import SPECTATOR, View, ZoneView, build_view
from hall import steady
from hall.prepared import prepared
from matches import engine
from matches.log import LogEntry, log_entries
from matches.models import Match, MatchGame, Move
from matches.motion import MoveCues, recent_cues
from matches.outcomes import GameResult, games_won
from matches.selectors import get_match
from tournaments.models import Pairing

LOG_LENGTH = 30


class Moment(NamedTuple):
    """The last move that a link may show."""

    match: int
    game: int
    move: int


@dataclass(frozen=True)
class DelayedGame:
    match: Match
    game: MatchGame
    move: int
    view: View[Any]
    #: The games that each side had won before this one.
    wins: tuple[int, ...]
    #: As a spectator reads it, the latest first.
    log: list[LogEntry]
    cues: list[MoveCues]

    @property
    def score(self) -> list[tuple[str, int]]:
        return list(zip(self.match.side_names, self.wins, strict=True))

    @property
    def near(self) -> int:
        """The seat at the bottom, which is the same player in every game."""
        return int(self.game.order.index(0))


def cast_version(secret: str) -> str:
    """Return a version that names the move shown, and so tells nothing of any later one."""
    if (link := find_link(secret)) is None:
        return "ended"
    return "-".join(map(str, _moment(link) or [0]))


def delayed_game(link: CasterLink) -> DelayedGame | None:
    """Return None until the link has a move that is old enough to show."""
    if (moment := _moment(link)) is None:
        return None
    match = get_match(moment.match)
    game = match.games.defer("snapshot").get(number=moment.game)
    moves = list(game.moves.filter(number__lte=moment.move))
    steps, setup = [engine.load_step(match, move) for move in moves], engine.load_setup(game)
    state = replay_steps(setup, steps)
    earlier = match.games.filter(number__lt=game.number).exclude(leaders=None)
    results = [GameResult(each.leaders or (), ()) for each in earlier.only("match", "leaders")]
    moves, steps = moves[-LOG_LENGTH:], steps[-LOG_LENGTH:]
    return DelayedGame(
        match=match,
        game=game,
        move=moment.move,
        view=_with_hands(match.definition.rules, state),
        wins=games_won(results, len(match.sides)).wins,
        log=list(log_entries(match, game, moves, steps, setup, SPECTATOR))[::-1],
        cues=recent_cues(moves, steps, state, SPECTATOR),
    )


def _with_hands(rules: Rules[Any], state: State[Any]) -> View[Any]:
    """Return what the players see between them, but of a deck only what a spectator does.

    A player may know its top cards, and those are the hands of the minutes to come.
    """
    view = build_view(rules, state, sum(seat_audience(seat.id) for seat in state.seats))
    public = build_view(rules, state, SPECTATOR)
    for zones, seen in zip(_zones_of(view), _zones_of(public), strict=True):
        zones.update({name: seen[name] for name, zone in zones.items() if not zone.visible})
    return view


def _zones_of(view: View[Any]) -> list[dict[str, ZoneView[Any]]]:
    return [view.zones, *(seat.zones for seat in view.seats)]


def _moment(link: CasterLink) -> Moment | None:
    then = steady.now() - link.delay
    if link.pairing_id:
        match_id = _match_at.first(link.pairing_id)
    else:
        match_id = _featured_match.first(link.event_id, then)
    found = _last_move.first(match_id, then) if match_id else None
    return Moment(*found) if found else None


@prepared
def _match_at(pairing_id: int) -> QuerySet[Pairing, int | None]:
    return Pairing.objects.filter(pk=pairing_id).values_list("match", flat=True)


@prepared
def _featured_match(event_id: int, then: datetime) -> QuerySet[FeaturePeriod, int | None]:
    """The latest round's feature match at that moment, of those that had been dealt by then."""
    dealt = Move.objects.filter(game__match=OuterRef("pairing__match"), number=0)
    periods = FeaturePeriod.objects.filter(
        Q(ended_at=None) | Q(ended_at__gt=then),
        Exists(dealt.filter(created_at__lte=then)),
        event=event_id,
        began_at__lte=then,
    )
    return periods.order_by("-pairing__round__number").values_list("pairing__match", flat=True)[:1]


@prepared
def _last_move(match_id: int, then: datetime) -> QuerySet[Move, tuple[int, int, int]]:
    moves = Move.objects.filter(game__match=match_id, game__match__mode=Match.Mode.DEALT)
    made = moves.filter(created_at__lte=then).order_by("-pk")
    return made.values_list("game__match", "game__number", "number")[:1]
