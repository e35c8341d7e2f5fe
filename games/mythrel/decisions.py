"""What Mythrel's table asks of its players."""

from collections.abc import Sequence

from games.core.decisions import ANSWER_VERBS, END_TURN, Decision, Verb, choice_of, deckout_choices
from games.core.moves import SimpleMove
from games.mythrel.position import State

VERBS = (
    END_TURN,
    Verb("keep", "Keep", primary=True),
    Verb("mulligan", "Mulligan"),
    Verb("pass", "End the game"),
    Verb("play", "Play", "card", "maybe"),
    Verb("attack", "Attack", "piece", "always"),
    *ANSWER_VERBS,
)


def decide(state: State, seats: Sequence[int]) -> Decision:
    if state.values.get("last_word") is not None:
        ending = choice_of(state, SimpleMove(seats[0], "pass"), "End the game", primary=True)
        words = "apply a manual card that changes the ending, or end the game"
        return Decision(seats, words, [ending], takes_cards=False)
    choices = deckout_choices(state, (0, 1), "That loses the game.")
    if state.values["turn"]:
        return Decision(seats, "play cards, attack, or end the turn", choices)
    if state.dice is None:
        words = f"mulligan before {state.seats[0].name}’s first move"
        return Decision(seats, words, choices, optional=True)
    return Decision(seats, "keep the opening hand, or mulligan", choices)
