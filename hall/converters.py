from django.urls.converters import StringConverter

from games.core.game import AnyGame
from games.registry import UnknownGame, get_game


class IdsConverter(StringConverter):
    """Matches `<ids:events>` in a route: numbers with commas between them."""

    regex = "[0-9]{1,9}(?:,[0-9]{1,9})*"


class GameConverter:
    """Turns `<game:game>` in a route into the game of that key."""

    regex = "[a-z]+"

    def to_python(self, value: str) -> AnyGame:
        try:
            return get_game(value)
        except UnknownGame as error:
            raise ValueError(value) from error

    def to_url(self, value: AnyGame | str) -> str:
        return value if isinstance(value, str) else value.key
