"""Random play in each game, beside RLCard's Uno.

    pip install rlcard setuptools
    python -m benchmarks.engine

Both sides deal each game, list the legal moves, pick one at random and make it. Ours also make
every event and sentence of the log. The programs take turns in short slices, so that a busy moment
slows them alike, and each figure is the median of its slices, by process time.
"""

import time
from collections.abc import Callable
from math import floor
from random import Random
from statistics import median

from rlcard.games.uno.game import UnoGame

from benchmarks import read_options
from games.core.game import AnyGame
from games.core.referee import Referee
from games.core.simulation import play_to_end, random_setups
from games.registry import all_games

#: A function that plays a whole game and returns its number of moves.
PlayOneGame = Callable[[], int]
TARGETS = {"mythrel": 0.5, "battlegrounds": 0.25, "myth": 1.5, "challenge": 1.5, "mon": 1.5}


def uno_player() -> PlayOneGame:
    game, random = UnoGame(), Random(1)
    game.np_random.seed(1)

    def play() -> int:
        game.init_game()
        moves = 0
        while not game.is_over():
            legal = game.get_legal_actions()
            game.step(legal[floor(random.random() * len(legal))])
            moves += 1
        return moves

    return play


def mythhall_player(game: AnyGame) -> PlayOneGame:
    random = Random(1)
    setups = random_setups(game, random, *game.complete_table(None, {}))

    def play() -> int:
        referee = Referee.begin(game, next(setups), game.samples.catalog)
        return play_to_end(referee.rules, referee.state, random)

    return play


def moves_a_second(play: PlayOneGame, seconds: float) -> float:
    moves, start = 0, time.process_time()
    while (spent := time.process_time() - start) < seconds:
        moves += play()
    return moves / spent


def main() -> None:
    options = read_options(__doc__, slices=9)
    players = {"uno": uno_player(), **{game.key: mythhall_player(game) for game in all_games()}}
    rates: dict[str, list[float]] = {key: [] for key in players}
    for _ in range(options.slices):
        for key, play in players.items():
            rates[key].append(moves_a_second(play, 0.4))
    peer = median(rates.pop("uno"))
    print("| game | moves a second | times Uno's | target |\n|---|--:|--:|--:|")
    print(f"| RLCard's Uno | {peer:,.0f} | 1 | |")
    for key, each in rates.items():
        print(f"| {key} | {median(each):,.0f} | {median(each) / peer:.2f} | {TARGETS.get(key)} |")


if __name__ == "__main__":
    main()
