"""Finds the games. Each is a package beside this file whose `game` module holds `GAME`."""

from functools import cache
from importlib import import_module
from pathlib import Path

from files.names import normalize_name
from games.core.game import AnyGame


class UnknownGame(LookupError):
    pass


@cache
def all_games() -> tuple[AnyGame, ...]:
    packages = [path.parent.name for path in Path(__file__).parent.glob("*/game.py")]
    games = [import_module(f"games.{name}.game").GAME for name in packages if name != "core"]
    return tuple(sorted(games, key=lambda game: game.sort_order))


def get_game(key: str) -> AnyGame:
    """Return the game with this key or title, or raise UnknownGame."""
    for game in all_games():
        if normalize_name(key) in (game.key, normalize_name(game.name)):
            return game
    keys = ", ".join(game.key for game in all_games())
    raise UnknownGame(f'There is no game "{key}". The games are: {keys}.')


def game_choices() -> list[tuple[str, str]]:
    return [(game.key, game.name) for game in all_games()]
