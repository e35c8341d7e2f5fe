"""The base classes of every game's moves, and how a move is written in notation."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

from msgspec import Struct

from games.core.cards import CardData
from games.core.notation import quote
from games.core.pieces import Piece, SeatState
from games.core.references import piece_reference, short_reference, stable_reference
from games.core.state import State

CONCEDE, DECKOUT = "concede", "deckout"
#: The verbs with which a seat declares that it has lost.
DECLARED_LOSSES = (CONCEDE, DECKOUT)

#: A part of a move. A string is written as it is; the rest are quoted and numbered if need be.
MovePart: TypeAlias = CardData | Piece[Any] | SeatState[Any] | str
WriteReference: TypeAlias = Callable[[State[Any], Piece[Any]], str]


class UntappedText(str):
    """Words that belong in a move's line, but that a player does not tap at the table."""

    __slots__ = ()


class MovePhrase(NamedTuple):
    """The parts of a written move: `VERB SUBJECTS -> TARGET`."""

    verb: str
    subjects: tuple[MovePart, ...] = ()
    target: MovePart | None = None


class GameMove(Struct, frozen=True, gc=False):
    """A decision by one seat. Each game has a subclass for each kind of move."""

    seat: int

    def phrase(self) -> MovePhrase:
        raise NotImplementedError


class SimpleMove(GameMove, frozen=True):
    """A move that is only its verb, such as `end`, `pass` or `concede`."""

    verb: str

    def phrase(self) -> MovePhrase:
        return MovePhrase(self.verb)


class Answer(GameMove, frozen=True):
    """A move that answers a question from a card or from the rules."""

    verb: str
    option: MovePart

    def phrase(self) -> MovePhrase:
        return MovePhrase(self.verb, (self.option,))


def write_move_part(
    state: State[Any], term: MovePart, refer: WriteReference = piece_reference
) -> str:
    if isinstance(term, Piece):
        return refer(state, term)
    return term if isinstance(term, str) else quote(term.name)


def write_move(
    state: State[Any], move: GameMove, prefix: str = "", refer: WriteReference = short_reference
) -> str:
    """Return the move's line, which reads back as the same move in this position."""
    verb, subjects, target = move.phrase()
    words = [prefix + verb, *(write_move_part(state, term, refer) for term in subjects)]
    if target is not None:
        words += ["->", write_move_part(state, target, refer)]
    return f"{quote(state.seats[move.seat].name)}: {' '.join(words)}"


def write_stable_move(state: State[Any], move: GameMove) -> str:
    """Return a line for a page, which means the same pieces however long it waits to be sent."""
    return write_move(state, move, refer=stable_reference)


def answer_label(state: State[Any], move: Answer) -> str:
    """Return the label for the button that gives this answer."""
    option = move.option
    if not isinstance(option, Piece):
        return option if isinstance(option, str) else option.name
    namesakes = [piece for piece in option.zone.pieces if piece.name == option.name]
    which = f" ({namesakes.index(option) + 1})" if len(namesakes) > 1 else ""
    return f"{state.seats[option.zone.seat].name}’s {option.name}{which}"
