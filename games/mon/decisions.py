"""What MON's table asks of its players."""

from collections.abc import Sequence

from games.core.decisions import Choice, Decision, Verb
from games.mon.position import ATTACK, DEFEND, SWORD, State

_SWORD = Verb("attack sword", "Sword attack", "card", hands_over=True)
_CANDLE = Verb("attack candle", "Candle attack", "card", hands_over=True)
_DEFEND = Verb("defend", "Defend", "card", hands_over=True)
_ROLL = Verb("roll", "Name the die card", "any", hands_over=True)
VERBS = (_SWORD, _CANDLE, _DEFEND, _ROLL)


def decide(state: State, seats: Sequence[int]) -> Decision:
    values = state.values
    verbs: tuple[Verb, ...] = (_ROLL,)
    words = "draw a card from the dice pile, and name it"
    if values["phase"] == ATTACK:
        verbs = (_SWORD, _CANDLE)
        words = "pick an attacker, and then its sword or its candle"
        if values["attacker"] is None:
            words = "play rock-paper-scissors, and the winner picks an attacker"
    elif values["phase"] == DEFEND:
        verbs, answer = (_DEFEND,), "shield" if values["kind"] == SWORD else "humour"
        words = f"pick a defender, whose {answer} meets the {values['kind']}"
    pickers = () if state.dice else seats
    choices = [Choice(seat, v.label, verb=v.words, primary=True) for seat in pickers for v in verbs]
    return Decision(seats, words, choices, takes_cards=False)
