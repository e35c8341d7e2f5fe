"""What a game must say for the engine to judge it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Generic, NamedTuple

from games.core import log
from games.core.cards import CardT
from games.core.events import NOBODY
from games.core.moves import GameMove
from games.core.notation import MoveLine
from games.core.pieces import Piece, SeatState, Zone
from games.core.state import State


class ValueTypes(NamedTuple):
    """The TypedDicts that declare a game's values. A stored value that they lack is dropped."""

    game: type
    seat: type
    piece: type


class Rules(ABC, Generic[CardT]):
    """The rules of play. They keep nothing themselves: the whole position is in the state."""

    #: Raised with every change to a ruling, and stored with each game.
    version: int = 1
    value_types: ValueTypes
    #: The values of a seat that are its score, the one that decides a game first.
    totals: tuple[str, ...]
    #: The values of a piece that a judge may adjust.
    piece_values: tuple[str, ...] = ()
    #: The zones whose cards are in play.
    play_zones: tuple[str, ...]

    @abstractmethod
    def begin(self, state: State[CardT]) -> None:
        """Opens the zones and deals, up to the first decision."""

    @abstractmethod
    def seats_to_act(self, state: State[CardT]) -> Sequence[int]:
        """The seats that the game waits for. This never depends on a hidden card."""

    @abstractmethod
    def legal_moves(
        self, state: State[CardT], seat: int, might_hold: Sequence[CardT] = ()
    ) -> Sequence[GameMove]:
        """Exactly the moves that `check` accepts, but for `concede` and other declarations.

        At a physical table, cards of `might_hold` stand in for those that the engine has not seen.
        """

    @abstractmethod
    def read(self, state: State[CardT], line: MoveLine) -> Sequence[GameMove]:
        """Every move that the line may mean, legal or not, and at least one."""

    @abstractmethod
    def check(self, state: State[CardT], move: GameMove) -> None:
        """Raises IllegalMove, and changes nothing."""

    @abstractmethod
    def apply(self, state: State[CardT], move: GameMove) -> None:
        """Makes the move, and then all that follows without a decision.

        A forced move comes here unchecked: do what can be done of it, or raise IllegalMove.
        """

    def implied_move(self, state: State[CardT], line: MoveLine | None) -> GameMove | None:
        """The pass, `end` or kept hand that the line shows to have come first, if any.

        Asked again after each, until the line can be judged. None stands for a record's end.
        """
        return None

    def default_move(self, state: State[CardT]) -> GameMove | None:
        """What happens at a physical table if nobody speaks up: a pass, or a kept hand.

        Nobody has to enter these, and the table lights the moves that lie beyond them. It is
        never a move that throws a turn away, and asking again and again comes to None.
        """
        return self.implied_move(state, None)

    def needless(self, state: State[CardT], line: MoveLine) -> bool:
        """Whether the line only says what has happened already, and so changes nothing."""
        return line.verb == "end" and state.outcome is not None

    def answer_labels(self, state: State[CardT]) -> Mapping[str, str]:
        """What to call each word that answers the present question, such as a mode's number."""
        return {}

    def forcing(self, move: GameMove) -> str:
        """The kind of message that goes ahead of a move made although the rules refuse it."""
        return log.FORCED

    def value_of(
        self, state: State[CardT], holder: SeatState[CardT] | Piece[CardT], key: str
    ) -> int:
        """One of `totals` or `piece_values`, before a judge adjusts it."""
        values = (
            self.seat_totals(state, holder.id) if isinstance(holder, SeatState) else holder.values
        )
        return int(values.get(key, 0))

    def set_value(
        self, state: State[CardT], holder: SeatState[CardT] | Piece[CardT], key: str, value: int
    ) -> None:
        """A judge's word on a value. It may be a team's, or one that the rules work out."""
        state.set(holder, {key: value})

    def judge_moves(self, state: State[CardT], piece: Piece[CardT], to: Zone[CardT]) -> None:
        """A judge's word on where a card is. One that goes to a deck is shuffled in."""
        if to.audience == NOBODY and (to.stock != 0 or to.pool is not None):
            state.shuffle_into(piece, to)
            self.recheck(state)
        else:
            state.move(piece, to)
            self.recheck(state, piece)

    def recheck(self, state: State[CardT], moved: Piece[CardT] | None = None) -> None:
        """Draws the consequences after a judge changed a value or `moved` a card."""

    def seat_totals(self, state: State[CardT], seat: int) -> dict[str, int]:
        values = state.seats[seat].values
        return {key: values.get(key, 0) for key in self.totals}

    def in_play(self, state: State[CardT], seat: int) -> list[Piece[CardT]]:
        zones = state.seats[seat].zones
        return [piece for name in self.play_zones if name in zones for piece in zones[name].pieces]

    def is_out(self, state: State[CardT], seat: int) -> bool:
        """Whether a seat has lost or conceded in a game that goes on without it."""
        return bool(state.seats[seat].values.get("out"))

    def describe(self, state: State[CardT]) -> object:
        """What the board needs beyond values and zones. Everyone sees it, so it holds no secret."""
        return None

    def evaluate(self, state: State[CardT], seat: int) -> float:
        """How well a seat's team stands, for a bot that looks ahead. Only the order matters."""
        team = state.seats[seat].team
        scores = [(s.team, self.seat_totals(state, s.id)[self.totals[0]]) for s in state.seats]
        ours = max(score for of, score in scores if of == team)
        return ours - max(score for of, score in scores if of != team)

    def last_turn(self, state: State[CardT]) -> int:
        """The last `turn` to be played if an event's clock runs out now: one more for each seat."""
        return int(state.values["turn"]) + len(state.seats)

    def seconds(self, state: State[CardT]) -> int | None:
        """How long the present turn may take, in a game with a clock."""
        return None
