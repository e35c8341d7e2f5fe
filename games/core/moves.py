"""What every game's moves have in common, and how one is written."""

from typing import Any, NamedTuple, TypeAlias

from msgspec import Struct

from games.core.cards import CardData
from games.core.notation import quote
from games.core.pieces import Piece, SeatState
from games.core.references import piece_reference, short_reference
from games.core.state import State

#: A string is written as it is; the rest are quoted and told apart as need be.
Term: TypeAlias = CardData | Piece[Any] | SeatState[Any] | str


class UntappedText(str):
    """Words that make a move's line exact, and that nobody has to tap at the table."""

    __slots__ = ()


class MovePhrase(NamedTuple):
    """A move in words: `VERB SUBJECTS -> TARGET`."""

    verb: str
    subjects: tuple[Term, ...] = ()
    target: Term | None = None


class GameMove(Struct, frozen=True, gc=False):
    """A decision by one seat. Each game has a subclass for each kind of move."""

    seat: int

    def phrase(self) -> MovePhrase:
        raise NotImplementedError


class SimpleMove(GameMove, frozen=True, gc=False):
    """A move that is only its verb, such as `end`, `pass` or `concede`."""

    verb: str

    def phrase(self) -> MovePhrase:
        return MovePhrase(self.verb)


class Answer(GameMove, frozen=True, gc=False):
    """An answer to a question that a card or the rules put."""

    verb: str
    option: Term

    def phrase(self) -> MovePhrase:
        return MovePhrase(self.verb, (self.option,))


def write_term(state: State[Any], term: Term, *, short: bool = False) -> str:
    if isinstance(term, Piece):
        return (short_reference if short else piece_reference)(state, term)
    return term if isinstance(term, str) else quote(term.name)


def write_move(state: State[Any], move: GameMove, prefix: str = "") -> str:
    """The move's line, which reads back as the same move in this position."""
    verb, subjects, target = move.phrase()
    words = [prefix + verb, *(write_term(state, term, short=True) for term in subjects)]
    if target is not None:
        words += ["->", write_term(state, target, short=True)]
    return f"{quote(state.seats[move.seat].name)}: {' '.join(words)}"


def answer_label(state: State[Any], move: Answer) -> str:
    """What to call an answer on a button."""
    option = move.option
    if not isinstance(option, Piece):
        return option if isinstance(option, str) else option.name
    namesakes = [piece for piece in option.zone.pieces if piece.name == option.name]
    which = f" ({namesakes.index(option) + 1})" if len(namesakes) > 1 else ""
    return f"{state.seats[option.zone.seat].name}’s {option.name}{which}"
