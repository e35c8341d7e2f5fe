"""How Mythrel words its hints."""

from games.core.advice import Advice, Trial, counted
from games.core.moves import GameMove, SimpleMove
from games.core.rules import Rules
from games.mythrel.cards import MythrelCard
from games.mythrel.position import State

#: A hand is worth keeping with two cards that cost no more than this.
EARLY_COST = 3


class MythrelAdvice(Advice[MythrelCard]):
    def rule_of_thumb(self, rules: Rules[MythrelCard], state: State, seat: int) -> GameMove | None:
        if state.values["turn"]:
            return None
        return SimpleMove(seat, "keep" if _early_cards(state, seat) >= 2 else "mulligan")

    def reasons(self, trial: Trial[MythrelCard]) -> list[str]:
        verb = trial.move.phrase().verb
        if verb == "pass":
            return ["the game is decided, unless a manual card changes that"]
        if verb not in ("keep", "mulligan"):
            return super().reasons(trial)
        early = counted(_early_cards(trial.before, trial.move.seat), "card")
        enough = "enough" if verb == "keep" else "too few"
        return [f"you have {early} for {EARLY_COST} mana or less, {enough} for the first turns"]


def _early_cards(state: State, seat: int) -> int:
    return sum(piece.card.cost <= EARLY_COST for piece in state.seats[seat].zones["hand"].pieces)
