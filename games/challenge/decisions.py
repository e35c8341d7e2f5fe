"""What Mythic Challenge's table asks of its players."""

from collections.abc import Sequence

from games.challenge.position import State
from games.core.decisions import END_TURN, Choice, Decision, Verb, choice_of
from games.core.moves import SimpleMove

VERBS = (
    Verb("draw", "Draw", primary=True),
    END_TURN,
    Verb("play", "Play", "card", "maybe", joiner="and", hands_over=True),
)


def decide(state: State, seats: Sequence[int]) -> Decision:
    values, seat, choices = state.values, seats[0], []
    if (opener := values["opener"]) is not None and not values["title"]:
        question = f"What does {state.seats[opener].name} challenge the others to?"
        naming = SimpleMove(opener, "name")
        choices.append(choice_of(state, naming, "Name the challenge", asks_text=question))
    if values["drawn"] is not None:
        if state.dice is None:
            choices.append(Choice(seat, "Play the drawn card", verb="play"))
        choices.append(choice_of(state, SimpleMove(seat, "end"), "End turn", primary=True))
        return Decision(seats, "play the drawn card, or end the turn", choices)
    if state.shared["deck"].stock:
        return Decision(seats, "play a card, or draw one", choices)
    return Decision(seats, "play a card, or with none to play, end the game", choices)
