from collections import Counter
from itertools import product
from random import Random

from games.core.checkpoints import Checkpoint
from games.registry import get_game
from tests.games.test_language_in_play import cards_of, games, positions

MYTHREL = get_game("mythrel")
FIRST = (
    "Deal 2 damage to any target.",
    "Target creature gets -2/-2.",
    "Target creature loses Ward.",
    "Set the attack and defense of target creature to 1/1.",
    "Poison target enemy creature.",
    "Destroy target creature.",
    "Target player draws 2 cards.",
    "Deal 2 damage to each player.",
)
THEN = ("", "It gets +2/+2.", "Deal 1 damage to it.", "Freeze it.", "Gain 2 life.")


def cards_with_two_effects():
    summons = {"type": "creature", "attack": "2", "defense": "3", "keywords": "Ward"}
    kinds = ({"type": "spell"}, ""), (summons, "On summon: ")
    for number, ((cells, lead), first, then) in enumerate(product(kinds, FIRST, THEN)):
        text = f"{lead}{first} {then}".strip()
        card = MYTHREL.schema.read(cells | {"name": f"Two {number}", "cost": "1", "text": text})
        yield from [card] * (not card.manual)


def card_pools():
    """The samples; cards with two plain effects; and samples among the language's test cards."""
    samples = [card for card in MYTHREL.samples.catalog.all() if not card.manual]
    random = Random(1)
    yield from [samples] * 10
    yield from [list(cards_with_two_effects())] * 6
    for _ in range(14):
        yield random.sample(samples, 15) + random.sample(cards_of("mythrel"), 10)


def test_a_known_gain_is_what_the_move_adds_to_the_score():
    rules, checked = MYTHREL.rules, Counter()
    for seed, cards in enumerate(card_pools()):
        ((referee, random),) = games("mythrel", 2, 1, seed, cards)
        state = referee.state
        for moves in positions(referee, random):
            start, now = Checkpoint(state), rules.evaluate(state, moves[0].seat)
            for move, gain in zip(moves, list(rules.known_gains(state, moves)), strict=True):
                if gain is not None:
                    rules.apply(state, move)
                    assert abs(rules.evaluate(state, move.seat) - now - gain) < 1e-9, move
                    assert (state.outcome, state.paused) == (None, None), move
                    checked[move.phrase().verb] += 1
                    start.restore()
    assert min(checked[verb] for verb in ("attack", "play", "end")) > 200, checked
