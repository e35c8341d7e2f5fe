"""The referee, which runs one game: it judges lines of notation and keeps the steps."""

from collections.abc import Callable, Hashable, Sequence
from typing import Generic, Self

from msgspec.structs import astuple

from files.numbers import parse_integer
from games.core import log, overrides
from games.core.cards import CardT, Catalog
from games.core.errors import AmbiguousMove, IllegalMove, MoveRefusal, RuleSource, UnreadableMove
from games.core.game import Game
from games.core.hidden import without_others_lists
from games.core.history import (
    GameStep,
    StepKind,
    apply_step,
    replay_steps,
    replay_to_end_of_turn,
    steps_in_effect,
)
from games.core.messages import Message
from games.core.moves import GameMove, write_move
from games.core.notation import MoveLine, quote, read_line
from games.core.pieces import Piece
from games.core.references import piece_reference, short_reference, stable_reference
from games.core.setup import Setup
from games.core.snapshots import copy_state
from games.core.state import State
from games.core.work_limit import limit_work

#: The verbs with which people overrule the engine, in every game.
OVERRIDES = {
    kind.value: kind
    for kind in (StepKind.FORCE, StepKind.ADJUST, StepKind.MOVE, StepKind.DEFINE, StepKind.UNDO)
}
#: The work limit for one line: see `games.core.work_limit`.
MAX_WORK = 500_000


class Referee(Generic[CardT]):
    """The judge of one game. A refused line leaves the position as it was.

    A game that is resumed from a snapshot passes `earlier`, which loads the steps before the
    snapshot. Only an undo needs them. With `stable_lines`, the steps name pieces by references that
    keep their meaning in later positions.
    """

    def __init__(
        self,
        game: Game[CardT],
        state: State[CardT],
        earlier: Callable[[], Sequence[GameStep[CardT]]] = list,
        *,
        stable_lines: bool = False,
    ) -> None:
        self.game = game
        self.rules = game.rules
        self.state = state
        self.steps: list[GameStep[CardT]] = []
        self._earlier = earlier
        self._stable_lines = stable_lines

    @classmethod
    def begin(
        cls,
        game: Game[CardT],
        setup: Setup,
        catalog: Catalog[CardT],
        described: Sequence[CardT] = (),
    ) -> Self:
        """Deal. The game knows from its start the cards that were `described` in an earlier one."""
        referee = cls(game, State(setup, catalog))
        referee.state.define(*described)
        referee.rules.begin(referee.state)
        referee.steps.append(GameStep(StepKind.OPENING, "", None, referee.state.take_events()))
        return referee

    def submit(
        self, text: str, *, reason: str = "", imply: bool = True, live: bool = False
    ) -> GameStep[CardT] | None:
        """Judge and make a move. Return None for a redundant line, or raise a MoveRefusal.

        With `imply`, any passes and ends of turn that must have come before the line are made
        first. That acts for other seats, so it is for physical tables and records, not for online
        play. At a `live` table only default moves are implied, so that a mistaken tap cannot end a
        turn.
        """
        with limit_work(MAX_WORK, _too_much_work):
            return self._judge_line(copy_state(self.state), text, reason, imply, live)

    def submit_at_table(self, text: str, entered_by: int | None) -> GameStep[CardT] | None:
        """Submit a line at a live physical table, against no deck list but its sender's own."""
        if read_line(text, self.state.setup.seats).verb == StepKind.UNDO:
            return self.submit(text)
        known = Referee(self.game, without_others_lists(self.state, entered_by))
        if step := known.submit(text, live=True):
            apply_step(self.state, step)
            self.steps.append(step)
        return step

    def submit_recorded(self, text: str) -> GameStep[CardT] | None:
        """Submit a line of a record. This accepts faster than `submit`, and refuses slower."""
        try:
            return self._judge_line(self.state, text, "", imply=True, live=False)
        except MoveRefusal:
            steps = [*self._earlier(), *self.steps]
            self.state = replay_steps(self.state.setup, steps, self.state.catalog)
            raise

    def _judge_line(
        self, state: State[CardT], text: str, reason: str, imply: bool, live: bool
    ) -> GameStep[CardT] | None:
        line = read_line(text, state.setup.seats)
        kind = OVERRIDES.get(line.verb, StepKind.PLAY)
        if kind is StepKind.UNDO:
            return self._undo(line, reason)
        if kind is StepKind.PLAY and self.rules.is_redundant(state, line):
            return None
        _ensure_unfinished(state)
        if kind in (StepKind.PLAY, StepKind.FORCE):
            written = self._play(state, line, imply, live)
        else:
            override = self._override(state, line, kind, live)
            written = f"{quote(state.seats[line.seat].name)}: {override}"
        self.state = state
        reason = "" if kind is StepKind.PLAY else reason
        self.steps.append(GameStep(kind, written, line.seat, state.take_events(), reason=reason))
        return self.steps[-1]

    def make(self, move: GameMove) -> GameStep[CardT]:
        """Make one of `legal_moves`, without judging it again."""
        written = write_move(self.state, move)
        self.rules.apply(self.state, move)
        self.steps.append(GameStep(StepKind.PLAY, written, move.seat, self.state.take_events()))
        return self.steps[-1]

    def state_after_passes(self) -> State[CardT]:
        """Return the position as it will be if every player passes."""
        state = copy_state(self.state)
        self._make_implied_moves(state, None)
        return state

    def state_when_time_ran_out(self, last_turn: int) -> State[CardT]:
        """Return the position that the last turn left. The next began by itself, and is void."""
        if self.rules.scores_as_turn_begins:
            return self.state
        return replay_to_end_of_turn(self.state.setup, [*self._earlier(), *self.steps], last_turn)

    def finish_if_decided(self) -> None:
        """Make the remaining passes if they would end the game."""
        if self.state_after_passes().outcome:
            while self.state.outcome is None and (
                move := self.rules.implied_move(self.state, None)
            ):
                self.make(move)

    def _play(self, state: State[CardT], line: MoveLine, imply: bool, live: bool) -> str:
        forced = line.verb == StepKind.FORCE
        if forced:
            line = line.without_verb()
        # A forced move may be out of turn on purpose, and must read back as it was made.
        if imply and not (forced and state.dice):
            self._make_implied_moves(state, line, only_defaults=live or forced)
            if state.outcome and not forced and self.rules.is_redundant(state, line):
                # The line only says that nobody responded to the move that ends the game.
                return f"{quote(state.seats[line.seat].name)}: {line.verb} {line.subject}".strip()
            _ensure_unfinished(state)
        move = self._resolve_move(state, line, forced)
        refer = stable_reference if self._stable_lines else short_reference
        written = write_move(state, move, "force " if forced else "", refer)
        if forced:
            state.log(self.rules.forced_message_kind(move))
        self.rules.apply(state, move)
        return written

    def _make_implied_moves(
        self, state: State[CardT], line: MoveLine | None, only_defaults: bool = False
    ) -> None:
        while state.outcome is None and (move := self.rules.implied_move(state, line)):
            if only_defaults and move != self.rules.default_move(state):
                return
            self.rules.apply(state, move)

    def _resolve_move(self, state: State[CardT], line: MoveLine, forced: bool) -> GameMove:
        """Return the one legal move that the line means. Among identical pieces, take the first."""
        readings = self.rules.read(state, line)
        legal, refusals = [], []
        for move in readings:
            try:
                self.rules.check(state, move)
            except IllegalMove as refusal:
                refusals.append(refusal)
            else:
                legal.append(move)
        if not legal and not forced:
            raise refusals[0]
        different: dict[Hashable, GameMove] = {}
        for move in legal or readings:
            different.setdefault((type(move), _comparison_key(astuple(move))), move)
        move, *others = different.values()
        if others:
            lines = " or ".join(f'"{write_move(state, each)}"' for each in (move, *others[:3]))
            raise AmbiguousMove(f"That could be more than one move. Write {lines}.")
        return move

    def _override(self, state: State[CardT], line: MoveLine, kind: StepKind, live: bool) -> str:
        if kind is StepKind.DEFINE:
            return overrides.define(state, self.game.schema, line)
        refer = stable_reference if self._stable_lines else piece_reference
        if kind is StepKind.ADJUST:
            return overrides.adjust(state, self.rules, line, refer, live=live)
        return overrides.move(state, self.rules, line, refer)

    def _undo(self, line: MoveLine, reason: str) -> GameStep[CardT]:
        count = undo_count(line)
        kept = steps_in_effect([*self._earlier(), *self.steps])
        if count >= len(kept):
            left = f"only {len(kept) - 1}" if len(kept) > 1 else "no move"
            raise IllegalMove(f"There is {left} to take back.", "undo", RuleSource.RULING)
        self.state = replay_steps(self.state.setup, kept[:-count], self.state.catalog)
        written = f"{quote(self.state.seats[line.seat].name)}: undo"
        written += f" {count}" if count > 1 else ""
        told = Message(log.UNDONE_SEVERAL if count > 1 else log.UNDONE, amount=count)
        self.steps.append(GameStep(StepKind.UNDO, written, line.seat, [told], count, reason))
        return self.steps[-1]


def undo_count(line: MoveLine) -> int:
    """Return how many moves an `undo` takes back."""
    count = parse_integer(line.subject or "1")
    if count is None or count < 1 or line.target:
        raise UnreadableMove('Write "undo", or "undo 3" to take back three moves.')
    return count


def _too_much_work() -> MoveRefusal:
    message = "That sets off more than the hall will work out. A judge may move the cards by hand."
    return IllegalMove(message, "too-much", RuleSource.RULING)


def _ensure_unfinished(state: State[CardT]) -> None:
    if state.outcome:
        raise IllegalMove(f"The game is over. {state.ending}", "game-over")


def _comparison_key(part: object) -> Hashable:
    if isinstance(part, tuple):
        return tuple(map(_comparison_key, part))
    if isinstance(part, Piece):
        values = frozenset(item for item in part.values.items() if item[1])
        return part.zone.id, part.card.key, values, part.changes
    return part
