"""How MON words its hints. A battle is all odds, so they are worked out and not tried."""

from collections import Counter

from games.core.advice import Advice, Trial
from games.core.moves import GameMove
from games.core.rules import Rules
from games.mon.cards import MonCard
from games.mon.position import CANDLE, SWORD, Attack, Defend, State

#: The value that meets each value.
_MEETS = {SWORD: "shield", CANDLE: "humour", "shield": SWORD, "humour": CANDLE}


class MonAdvice(Advice[MonCard]):
    def rule_of_thumb(self, rules: Rules[MonCard], state: State, seat: int) -> GameMove | None:
        """Use the best value. An undead costs a card too, so it waits for the last enemy."""
        last_enemy = state.seats[1 - seat].values["army"] == 1 < state.seats[seat].values["army"]

        def worth(move: GameMove) -> float:
            assert isinstance(move, Attack | Defend)
            if move.card.name in state.values["risen"]:
                return 1 if last_enemy else 0.5
            return _chance(state, move)

        return max(rules.legal_moves(state, seat), key=worth)

    def title(self, rules: Rules[MonCard], state: State, move: GameMove) -> str:
        assert isinstance(move, Attack | Defend)
        if isinstance(move, Attack):
            return f"Attack with {move.card.name}’s {move.kind}"
        return f"Defend with {move.card.name}"

    def reasons(self, trial: Trial[MonCard]) -> list[str]:
        state, move = trial.before, trial.move
        assert isinstance(move, Attack | Defend)
        if move.card.name in state.values["risen"]:
            return ["it is undead, so it defeats whatever it meets", "then it leaves the game"]
        value, wins = _value_used(state, move), round(10 * _chance(state, move))
        return [
            f"its {value} of {getattr(move.card, value)} is your best chance: against any card of "
            f"the deck, it wins about {min(max(wins, 1), 9)} in 10"
        ]


def _value_used(state: State, move: Attack | Defend) -> str:
    return move.kind if isinstance(move, Attack) else _MEETS[state.values["kind"]]


def _chance(state: State, move: Attack | Defend) -> float:
    """Return how often it beats a card of the deck, with two of the deck's dice."""
    value, cards = _value_used(state, move), state.cards.values()
    dice = Counter(card.die for card in cards)
    against = Counter(getattr(card, _MEETS[value]) for card in cards)
    wins = sum(
        count * dice[ours] * dice[theirs]
        for enemy, count in against.items()
        for ours in dice
        for theirs in dice
        if getattr(move.card, value) + ours > enemy + theirs
    )
    return wins / len(cards) ** 3
