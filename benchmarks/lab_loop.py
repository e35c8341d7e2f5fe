"""Plays the lab's games in a plain loop, with the code of the checkout that is on its path.

    echo 0 100 | python -m benchmarks.lab_loop mythrel games/mythrel/samples 1

The arguments are a game, a folder of samples and a sample deck's number. Each line of input is a
first deal and a number of deals. The answer is their seconds of processor time, the deck's wins and
the turns. `benchmarks.lab --against` runs this file in two checkouts, so it uses what both have.
"""

import json
import sys
import time
from pathlib import Path
from typing import Any

from msgspec import to_builtins

from games.core.game import BadSetup
from games.registry import get_game
from lab.experiments.plans import decode_plan
from lab.experiments.playing import play


def may_meet(game: Any, catalog: Any, *decks: Any) -> bool:
    try:
        game.set_up(["Ana", "Ben"], catalog, seed="", decks=[deck["cards"] for deck in decks])
    except BadSetup:
        return False
    return True


def stored_plan(game: Any, folder: Path, number: int = 1) -> str:
    """Return the plan of a default run: a sample deck against every preset it may meet."""
    samples = type(game.samples)(folder, game.schema)
    presets = [*samples.decks, *samples._decks_in("presets")]
    decks = [{"name": each.name, "cards": sorted(each.main)} for each in presets]
    deck = decks[number - 1]
    opponents = [other for other in decks if may_meet(game, samples.catalog, deck, other)]
    cards = to_builtins(samples.catalog.all())
    held = {name for each in (deck, *opponents) for name in each["cards"]}
    if manual := [card["name"] for card in cards if card["name"] in held and card.get("manual")]:
        sys.exit(f"This checkout cannot play {manual[0]}, so the decks would differ.")
    plan = {"seed": "benchmark", "cards": cards, "deck": deck, "opponents": opponents}
    return json.dumps(plan)


def main() -> None:
    game = get_game(sys.argv[1])
    plan = stored_plan(game, Path(sys.argv[2]), int(sys.argv[3]))
    for line in sys.stdin:
        first, count = map(int, line.split())
        began = time.process_time()
        # As in a worker, each batch decodes the plan.
        totals = play(game, decode_plan(game, plan), range(first, first + count))
        seconds = time.process_time() - began
        lengths = totals.records["deck"].turns.items()
        wins, turns = sum(n.wins for _, n in lengths), sum(turn * n.games for turn, n in lengths)
        print(seconds, wins, turns, flush=True)


if __name__ == "__main__":
    main()
