"""How evenly Mythrel's presets are matched: each one's win rate against all the others.

    python -m benchmarks.presets [--games 30]

The lab's bots play `--games` games between every two presets, and each goes first in half of them.
"""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import combinations

from benchmarks import read_options
from games.presets import preset_decks
from games.registry import get_game
from lab.experiments.plans import BotDeck, RunPlan
from lab.experiments.playing import play
from lab.experiments.totals import DECK

LOWEST, HIGHEST = 0.35, 0.65


def count_wins(seed: str, games: int, pair: tuple[BotDeck, BotDeck]) -> tuple[int, int]:
    game, (one, other) = get_game("mythrel"), pair
    cards = tuple(card for card, _ in game.samples.printings)
    plan = RunPlan(
        seed=f"{seed}/{one.name}/{other.name}", cards=cards, deck=one, opponents=(other,)
    )
    score = play(game, plan, range(games)).record(DECK).overall
    return score.wins, score.games - score.wins - score.draws


def main() -> None:
    options = read_options(__doc__, games=30, seed="presets")
    lineups = [BotDeck(deck.name, deck.main) for deck in preset_decks(get_game("mythrel"))]
    pairs, won = list(combinations(lineups, 2)), Counter[str]()
    with ProcessPoolExecutor() as pool:
        results = pool.map(partial(count_wins, options.seed, options.games), pairs)
        for (one, other), (first, second) in zip(pairs, results, strict=True):
            won.update({one.name: first, other.name: second})
    each = options.games * (len(lineups) - 1)
    print(f"| preset | win rate in {each:,} games |\n|---|--:|")
    for name, count in won.most_common():
        mark = "" if LOWEST <= count / each <= HIGHEST else " (outside the target)"
        print(f"| {name} | {count / each:.1%}{mark} |")


if __name__ == "__main__":
    main()
