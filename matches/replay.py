"""A stored game, replayed for one viewer. Positions come from stored events, not from the rules."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404
from django.shortcuts import get_object_or_404
from msgspec.structs import replace

from accounts import audit
from accounts.actors import Actor
from games.core import log
from games.core.events import seat_audience
from games.core.history import replay_positions, replay_steps, rewound_steps
from games.core.messages import Message
from games.core.records import Transcript
from games.core.rules import Rules
from games.core.state import State
from games.core.views import ALL_SEEING, SPECTATOR, View, build_view
from matches import engine
from matches.access import get_seat, open_seats, visible_seats
from matches.log import LogEntry, log_entries
from matches.models import Match, MatchGame
from matches.motion import MoveCues, recent_cues
from matches.selectors import get_match
from matches.turning_points import SideTotals, TurningPoint, find_turning_points

EVERYTHING = "all"
_OUTDATED = (log.OUTDATED, log.UNJUDGED)


class CardsHidden(PermissionDenied):
    """The viewer asked for every card, and may not see them all."""


@dataclass(frozen=True)
class TotalsHistory:
    """The turn, and each side's main total, after each step of a game."""

    total: str
    turns: list[int]
    sides: list[SideTotals]


class Replay:
    """A game as one viewer may see it. `eyes` is a seat's number, "all", or "" for a spectator.

    Anyone may watch from any seat, but its hidden cards show only if the actor may see them.
    """

    def __init__(self, actor: Actor, match: Match, game: MatchGame, eyes: str = "") -> None:
        self.actor, self.match, self.game, self.eyes = actor, match, game, eyes
        self.setup = engine.load_setup(game)
        self.open_seats = visible_seats(actor, match, game)
        self.all_open = len(self.open_seats) == len(game.order)
        self.seat = next((n for n in range(len(game.order)) if str(n) == eyes), None)
        if eyes == EVERYTHING and not self.all_open:
            raise CardsHidden(
                "Every card shows only when the match is over, and all of its players or its "
                "organiser allow it."
            )
        if self.seat is None and eyes not in ("", EVERYTHING):
            raise Http404("This game has no such seat.")
        self.viewer = ALL_SEEING if eyes == EVERYTHING else SPECTATOR
        if self.seat is not None and self.seat in self.open_seats:
            self.viewer = seat_audience(self.seat)
        if self.viewer != SPECTATOR:
            self._log_reading(self.open_seats if self.seat is None else [self.seat])
        self.moves = list(game.moves.select_related("entered_by", "asked_by"))
        self.steps = [engine.load_step(match, move) for move in self.moves]

    @property
    def rules(self) -> Rules[Any]:
        return self.match.definition.rules

    @property
    def heading(self) -> str:
        return self.match.title if self.match.uploaded else self.setup.versus

    @property
    def last(self) -> int:
        return len(self.steps) - 1

    def position(self, number: int) -> View[Any]:
        return build_view(self.rules, self._state(number), self.viewer)

    def frame(self, number: int) -> tuple[View[Any], list[MoveCues]]:
        """Return the position after a move, and the cues of that move."""
        state, only = self._state(number), slice(number, number + 1)
        cues = recent_cues(self.moves[only], self.steps[only], state, self.viewer)
        return build_view(self.rules, state, self.viewer), cues

    def _state(self, number: int) -> State[Any]:
        return replay_steps(self.setup, self.steps[: number + 1])

    def entry(self, number: int) -> LogEntry:
        """Return one entry of the log, and write none of the others."""
        return next(self._entries_from(number))

    @cached_property
    def log(self) -> list[LogEntry]:
        return list(self._entries_from(0))

    def _entries_from(self, number: int) -> Iterator[LogEntry]:
        moves, steps = self.moves[number:], self.steps[number:]
        return log_entries(self.match, self.game, moves, steps, self.setup, self.viewer)

    @cached_property
    def totals_history(self) -> TotalsHistory:
        total, setup = self.rules.totals[0], self.setup
        turns, rows = [], []
        for state in replay_positions(setup, self.steps):
            turns.append(state.values["turn"])
            rows.append([self.rules.seat_totals(state, seat.id)[total] for seat in state.seats])
        sides = []
        for team in dict.fromkeys(setup.teams):
            seats = [seat for seat, each in enumerate(setup.teams) if each == team]
            shared = all(len({row[seat] for seat in seats}) == 1 for row in rows)
            counted = seats[:1] if shared else seats
            totals = [sum(row[seat] for seat in counted) for row in rows]
            sides.append(SideTotals(" & ".join(setup.seats[seat] for seat in seats), totals))
        return TotalsHistory(total, turns, sides)

    @cached_property
    def turning_points(self) -> list[TurningPoint]:
        history, undone = self.totals_history, [step.undone for step in self.steps]
        left_out = rewound_steps(undone) | {move for move, count in enumerate(undone) if count}
        return find_turning_points(history.total, history.sides, history.turns, left_out)

    @property
    def first_outdated(self) -> int | None:
        """The first move of an uploaded record that today's rules refuse."""
        for number, step in enumerate(self.steps):
            if any(isinstance(e, Message) and e.kind in _OUTDATED for e in step.events[:1]):
                return number
        return None

    @property
    def downloadable(self) -> bool:
        """Whether the record may be downloaded. It may hold the seed, or name a hidden card."""
        is_public = self.all_open or (self.setup.seed is None and self.game.over)
        return is_public and not self.setup.continued

    def record(self) -> str:
        if self.setup.continued:
            raise PermissionDenied("This game was played on from a replay, and has no record.")
        if not self.downloadable:
            raise PermissionDenied(
                "A record holds hidden cards, so it can be downloaded once the game is over and, "
                "if it was dealt, once its players or its organiser have opened their cards."
            )
        if self.all_open:
            self._log_reading(self.open_seats)
        match, game = self.match, self.game
        steps = [replace(s, reason=e.note) for s, e in zip(self.steps, self.log, strict=True)]
        ending = game.ending if game.awarded or game.cut_short else ""
        transcript = Transcript(
            match.definition, self.setup, steps, game.rules_version, match.title, ending
        )
        return transcript.write(deck_lists=self.all_open)

    def _log_reading(self, seats: list[int]) -> None:
        """Log it if only their office lets the actor see the cards of these seats."""
        if set(seats) - set(open_seats(self.actor, self.match, self.game)):
            text = f"{self.match}, game {self.game.number}: read the hidden cards."
            audit.record_reading(self.match, text, by=self.actor)


def get_replay(actor: Actor, match_id: int, number: int, eyes: str | None) -> Replay:
    """Return a game's replay. If `eyes` is None, a player watches from their own seat."""
    match = get_match(match_id)
    game = get_object_or_404(match.games, number=number)
    if eyes is None:
        seat = get_seat(actor, match)
        stranger = EVERYTHING if match.uploaded else ""
        eyes = str(game.order.index(seat.position)) if seat else stranger
    return Replay(actor, match, game, eyes)
