"""How a game words its hints. The defaults suit any game."""

from dataclasses import dataclass
from typing import Generic

from games.core.cards import CardT
from games.core.decisions import END_TURN
from games.core.moves import GameMove, MovePart, UntappedText
from games.core.rules import Rules
from games.core.state import State


@dataclass(frozen=True)
class Trial(Generic[CardT]):
    """A move, tried in a position whose hidden cards are only guessed."""

    rules: Rules[CardT]
    move: GameMove
    before: State[CardT]
    #: The position once the move has had its effect.
    after: State[CardT]
    #: What has changed on the board, as clauses such as "it defeats Oak Bulwark".
    effects: list[str]

    @property
    def has_no_choice(self) -> bool:
        return len(self.rules.legal_moves(self.before, self.move.seat)) == 1


class Advice(Generic[CardT]):
    """It is given only guessed positions, so nothing that it says can tell a secret."""

    #: How many random moves are played after each move that is tried. With none, what a move
    #: does is also why it was chosen.
    foresight = 0
    #: Goes before the reasons if the move had to wait for `pending_move`.
    proviso = ""

    def rule_of_thumb(self, rules: Rules[CardT], state: State[CardT], seat: int) -> GameMove | None:
        """Return one of the legal moves, at a decision for which trying them all is no help."""
        return None

    def pending_move(self, state: State[CardT], seat: int) -> GameMove | None:
        """Return a pass that must follow before this seat's move has its effect."""
        return None

    def title(self, rules: Rules[CardT], state: State[CardT], move: GameMove) -> str:
        """Return the move as an order, such as "Attack Ben with Ember Whelp"."""
        verb, subjects, target = move.phrase()
        if subjects and (answer := rules.answer_labels(state).get(name_of(subjects[0]))):
            return f"Choose “{answer.rstrip('.')}”"
        named = " ".join(map(name_of, subjects))
        if verb == "attack" and target is not None:
            attacker = " ".join(name_of(s) for s in subjects if not isinstance(s, UntappedText))
            return f"Attack {name_of(target)} with {attacker}"
        labels = {each.words: each.label for each in (END_TURN, *rules.verbs)}
        label = labels.get(verb, verb.capitalize())
        aim = "" if target is None else f" on {name_of(target)}"
        return f"{label} {named}".strip() + aim

    def reasons(self, trial: Trial[CardT]) -> list[str]:
        """Return why the move is good, as clauses. Those that hold in every guess are shown."""
        if trial.move.phrase().verb != "end":
            return trial.effects
        if trial.has_no_choice:
            return ["you have nothing left to do in this turn"]
        return ["nothing else that you could do now would gain more than it costs"]


def name_of(part: MovePart) -> str:
    return part if isinstance(part, str) else part.name


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
