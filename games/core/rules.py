"""The interface that a game's rules of play must implement."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Generic, NamedTuple

from games.core import log
from games.core.cards import CardT
from games.core.decisions import END_TURN, Decision, Verb
from games.core.events import NOBODY
from games.core.marks import Mark
from games.core.moves import GameMove
from games.core.notation import MoveLine
from games.core.pieces import Piece, SeatState, Zone
from games.core.state import State


class ValueTypes(NamedTuple):
    """The TypedDicts that declare a game's values. Stored values not declared here are dropped."""

    game: type
    seat: type
    piece: type


class Rules(ABC, Generic[CardT]):
    """A game's rules of play. They hold no data: the whole position is in the state."""

    #: Increase this with every change to a ruling. It is stored with each game.
    version: int = 1
    value_types: ValueTypes
    #: The seat values that make up the score. The first is the one that decides the game.
    totals: tuple[str, ...]
    #: What happens as a turn begins scores the turns before it, so it counts when time is up.
    scores_as_turn_begins = False
    #: The values of a piece that a judge may adjust.
    piece_values: tuple[str, ...] = ()
    #: The totals and piece values that can be below 0. The others count things.
    signed_values: tuple[str, ...] = ()
    #: The zones whose cards are in play.
    play_zones: tuple[str, ...]
    #: The kinds of move. The first that fits a tapped card or piece is its usual one.
    verbs: tuple[Verb, ...] = (END_TURN, Verb("play", "Play", "card", "maybe"))
    #: What players call the stat that card text knows as defense.
    defense_name = "defense"

    @abstractmethod
    def begin(self, state: State[CardT]) -> None:
        """Create the zones, set the game's `turn`, and deal, up to the first decision."""

    @abstractmethod
    def seats_to_act(self, state: State[CardT]) -> Sequence[int]:
        """Return the seats that the game waits for. This must never depend on a hidden card."""

    @abstractmethod
    def legal_moves(
        self, state: State[CardT], seat: int, might_hold: Sequence[CardT] = ()
    ) -> Sequence[GameMove]:
        """Return exactly the moves that `check` accepts, except `concede` and other declarations.

        At a physical table, the cards in `might_hold` stand in for those that the engine has not
        seen.
        """

    @abstractmethod
    def read(self, state: State[CardT], line: MoveLine) -> Sequence[GameMove]:
        """Return every move, legal or not, that the line may mean, or raise UnreadableMove.

        Every game must read `concede`.
        """

    @abstractmethod
    def check(self, state: State[CardT], move: GameMove) -> None:
        """Raise IllegalMove if the move breaks a rule. Never change the state."""

    @abstractmethod
    def apply(self, state: State[CardT], move: GameMove) -> None:
        """Make the move, and then everything that follows from it without a decision.

        A forced move arrives unchecked: do as much of it as possible, or raise IllegalMove.
        """

    def implied_move(self, state: State[CardT], line: MoveLine | None) -> GameMove | None:
        """Return the pass, `end` or kept hand that must have come before the line, if any.

        This is called repeatedly until it returns None. A `line` of None is the end of a record.
        """
        return None

    def default_move(self, state: State[CardT]) -> GameMove | None:
        """Return the move made at a physical table if nobody speaks: a pass, or a kept hand.

        Players need not enter these, and the table offers the moves that follow them. A default
        move never throws away a turn, and repeated calls must end in None.
        """
        return self.implied_move(state, None)

    def is_redundant(self, state: State[CardT], line: MoveLine) -> bool:
        """Return whether the line only repeats what has already happened."""
        return line.verb == "end" and state.outcome is not None

    def decision(self, state: State[CardT]) -> Decision:
        """Return what the table asks for, in public words, unless a card asks a question."""
        return Decision(self.seats_to_act(state), "make a move")

    def answer_labels(self, state: State[CardT]) -> Mapping[str, str]:
        """Return a button label for each word that answers the current question."""
        return {}

    def forced_message_kind(self, move: GameMove) -> str:
        """Return the kind of message to log before a forced move."""
        return log.FORCED

    def value_of(
        self, state: State[CardT], holder: SeatState[CardT] | Piece[CardT], key: str
    ) -> int:
        """Return the current value of one of `totals` or `piece_values`."""
        values = (
            self.seat_totals(state, holder.id) if isinstance(holder, SeatState) else holder.values
        )
        return int(values.get(key, 0))

    def set_value(
        self, state: State[CardT], holder: SeatState[CardT] | Piece[CardT], key: str, value: int
    ) -> None:
        """Set a value for a judge.

        If `recheck` computes a team's total from its cards, give each seat an `extra_KEY` value.
        That gets the difference, for `recheck` to add.
        """
        values, extra = holder.values, f"extra_{key}"
        if isinstance(holder, SeatState) and extra in values:
            state.set_team(holder.team, {extra: values[extra] + value - values[key]})
        else:
            state.set(holder, {key: value})

    def move_for_judge(self, state: State[CardT], piece: Piece[CardT], to: Zone[CardT]) -> None:
        """Move a card for a judge. A card that goes to a deck is shuffled in."""
        if to.audience == NOBODY and (to.stock != 0 or to.pool is not None):
            state.shuffle_into(piece, to)
            self.recheck(state)
        else:
            state.move(piece, to)
            self.recheck(state, piece)

    def recheck(self, state: State[CardT], moved: Piece[CardT] | None = None) -> None:
        """Apply the consequences after a judge changed a value or moved a card."""

    def seat_totals(self, state: State[CardT], seat: int) -> dict[str, int]:
        values = state.seats[seat].values
        return {key: values.get(key, 0) for key in self.totals}

    def in_play(self, state: State[CardT], seat: int) -> list[Piece[CardT]]:
        zones = state.seats[seat].zones
        return [piece for name in self.play_zones if name in zones for piece in zones[name].pieces]

    def is_out(self, state: State[CardT], seat: int) -> bool:
        """Return whether a seat has lost or conceded in a game that goes on without it."""
        return bool(state.seats[seat].values.get("out"))

    def describe(self, state: State[CardT]) -> object:
        """Return any extra data that the board needs. Everyone sees it, so it must be public."""
        return None

    def aura_marks(self, state: State[CardT]) -> Mapping[int, Sequence[Mark]]:
        """Return what other cards in play are doing to each piece, by its id. It is public."""
        return {}

    def cost_in_hand(self, state: State[CardT], piece: Piece[CardT]) -> int | None:
        """Return what a card in a hand costs now, if effects can change that."""
        return None

    def evaluate(self, state: State[CardT], seat: int) -> float:
        """Return a score of the position for a seat's team, for bots. Higher is better."""
        team = state.seats[seat].team
        scores = [(s.team, self.seat_totals(state, s.id)[self.totals[0]]) for s in state.seats]
        ours = max(score for of, score in scores if of == team)
        return ours - max(score for of, score in scores if of != team)

    def known_gains(self, state: State[CardT], moves: Sequence[GameMove]) -> Iterable[float | None]:
        """Return what each of a seat's legal moves adds to `evaluate`, from what that seat sees.

        This only saves time. A gain must be exact, or else None, which has a bot try the move.
        """
        return [None] * len(moves)

    def last_turn(self, state: State[CardT]) -> int:
        """Return the last `turn` to play if an event's clock runs out now: one more a seat."""
        playing = sum(not self.is_out(state, seat.id) for seat in state.seats)
        return int(state.values["turn"]) + playing

    def seconds(self, state: State[CardT]) -> int | None:
        """Return the time limit for the current turn, in a game with a clock."""
        return None
