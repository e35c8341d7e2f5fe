"""What a table asks of its players: the decision in words, and the buttons that make it."""

from collections.abc import Sequence
from typing import Any, Literal

from msgspec import Struct

from games.core.moves import GameMove, SimpleMove, write_stable_move
from games.core.state import State


class Verb(Struct, frozen=True):
    """A kind of move. With the network down a page has no legal moves, and writes lines from it."""

    #: What the line starts with.
    words: str
    label: str
    #: A card from a hand, a piece on the table, or either. Empty for a move that is only its words.
    subject: Literal["", "card", "piece", "any"] = ""
    target: Literal["never", "maybe", "always"] = "never"
    #: The word that joins a further subject, if the move can have several.
    joiner: str = ""
    #: Words that may follow the subject, to say which of its abilities is meant.
    details: tuple[str, ...] = ()
    #: The next move is likely to be the next seat's.
    hands_over: bool = False
    #: Its button stands out, as the usual way on.
    primary: bool = False


END_TURN = Verb("end", "End turn", hands_over=True, primary=True)
#: The answers to a card's question.
ANSWER_VERBS = (
    Verb("choose", "Choose", "any"),
    *(Verb(f"choose {word}", word.capitalize()) for word in ("yes", "no", "done")),
)


class Choice(Struct, omit_defaults=True):
    """A button under the board. It enters a `line`, or else opens the list of cards for a verb."""

    #: Whose button it is. None if anyone at the table may tap it.
    seat: int | None
    label: str
    line: str = ""
    verb: str = ""
    #: The piece or player that it stands for. The button is left out if the board shows that.
    ref: str = ""
    #: A question to confirm first.
    confirm: str = ""
    #: A question whose answer is added to the line.
    asks_text: str = ""
    primary: bool = False
    #: It is seldom needed, so it goes in the menu.
    rare: bool = False
    #: It only lets a won game end, so the page that entered the winning move enters this too.
    automatic: bool = False


class Decision(Struct):
    seats: Sequence[int]
    #: What they are asked, as in "keep the hand, or mulligan".
    words: str
    choices: list[Choice] = []
    #: At a physical table, nobody has to answer.
    optional: bool = False
    #: At a physical table, what happens if nobody does.
    outlook: list[str] = []
    #: At a physical table, "Play a card" is offered beside the choices.
    takes_cards: bool = True


def choice_of(state: State[Any], move: GameMove, label: str, **more: Any) -> Choice:
    return Choice(move.seat, label, write_stable_move(state, move), **more)


def deckout_choices(state: State[Any], seats: Sequence[int], loses: str) -> list[Choice]:
    """Return a button for each seat whose deck nobody has counted, to say that it has run out."""
    uncounted = (state.seats[at] for at in seats if state.seats[at].zones["deck"].count is None)
    return [
        choice_of(
            state,
            SimpleMove(seat.id, "deckout"),
            f"{seat.name} is out of cards",
            confirm=f"Has {seat.name} no card to draw? {loses}",
            rare=True,
        )
        for seat in uncounted
    ]
