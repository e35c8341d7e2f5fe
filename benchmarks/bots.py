"""The bot that looks ahead, against the one that plays at random.

    python -m benchmarks.bots [--games 100] [--hints | --lab] [GAME...]

With --hints, a player who follows every hint takes the place of the bot that looks ahead.
With --lab, the lab's bot plays one that tries every move once, and should win half of the games.
Each game has its usual seating and the sample decks, and the bots change sides after every game.
A draw counts as not won. The interval is Wilson's, at 95%.
"""

import argparse
import time
from dataclasses import dataclass, field
from itertools import islice
from random import Random
from statistics import mean

from games.bots.duels import play_duels
from games.bots.hints import HintFollower
from games.bots.players import BOTS, Bot, LookaheadBot
from games.core.cards import CardT
from games.core.game import Game
from games.core.moves import GameMove
from games.core.state import State
from games.registry import all_games, get_game
from lab.experiments.intervals import proportion
from lab.experiments.playing import BOT


@dataclass
class TimedBot:
    bot: Bot
    seconds: list[float] = field(default_factory=list)

    def move(self, game: Game[CardT], state: State[CardT], seat: int, random: Random) -> GameMove:
        start = time.perf_counter()
        move = self.bot.move(game, state, seat, random)
        self.seconds.append(time.perf_counter() - start)
        return move


def format_interval(won: int, games: int) -> str:
    estimate = proportion(won, games)
    return f"{estimate.low:.0%} to {estimate.high:.0%}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("keys", nargs="*", default=[game.key for game in all_games()])
    parser.add_argument("--games", type=int, default=100)
    players = parser.add_mutually_exclusive_group()
    players.add_argument("--hints", action="store_true")
    players.add_argument("--lab", action="store_true")
    arguments = parser.parse_args()
    player = HintFollower() if arguments.hints else BOTS["lookahead"]
    opponent = BOTS["random"]
    if arguments.lab:
        player, opponent = BOTS[BOT], LookaheadBot(depth=0, tries=0)
    print("| game | won | interval | mean move | slowest move |\n|---|--:|--:|--:|--:|")
    for key in arguments.keys:
        bot, games = TimedBot(player), arguments.games
        won = sum(islice(play_duels(get_game(key), bot, opponent, Random(1)), games))
        times = f"{mean(bot.seconds) * 1000:.0f} ms | {max(bot.seconds) * 1000:.0f} ms"
        print(f"| {key} | {won} of {games} | {format_interval(won, games)} | {times} |", flush=True)


if __name__ == "__main__":
    main()
