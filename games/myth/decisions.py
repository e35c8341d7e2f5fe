"""What MYTH's table asks of its players."""

from collections.abc import Sequence

from games.core.decisions import Decision, Verb, choice_of
from games.core.moves import SimpleMove
from games.myth.position import CLOSING, OPENING, State

VERBS = (
    Verb("score", "Score the round"),
    Verb("decline", "Decline", primary=True),
    Verb("pass", "Pass", primary=True),
    Verb("play", "Place", "card", "maybe", hands_over=True),
    Verb("invoke", "Invoke", "any", "maybe", joiner="with"),
)


def decide(state: State, seats: Sequence[int]) -> Decision:
    phase, at_table = state.values["phase"], state.dice is None
    if phase == OPENING:
        words = "invoke a Biblical leader before the cards are placed"
        return Decision(seats, words if at_table else f"{words}, or decline", optional=True)
    if phase != CLOSING:
        return Decision(seats, "place a character in the holder")
    if not at_table:
        return Decision(seats, "invoke a leader, or pass")
    score = choice_of(state, SimpleMove(seats[0], "score"), "Score the round", primary=True)
    score.seat = None
    words = "invoke a leader before the round is scored"
    return Decision(state.values["waiting"], words, [score], optional=True)
