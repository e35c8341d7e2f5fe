from games.core.game import AnyGame
from games.registry import UnknownGame, get_game


class GameConverter:
    """`<game:game>` gives a view the game itself."""

    regex = "[a-z]+"

    def to_python(self, value: str) -> AnyGame:
        try:
            return get_game(value)
        except UnknownGame as error:
            raise ValueError(value) from error

    def to_url(self, value: AnyGame | str) -> str:
        return value if isinstance(value, str) else value.key
