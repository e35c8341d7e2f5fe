"""The ready-made decks of each game, built from its sample cards."""

from games.core.game import AnyGame
from games.core.samples import SampleDeck


def preset_decks(game: AnyGame) -> list[SampleDeck]:
    """Return the game's ready-made decks, sorted by name. Each is legal in its default format."""
    return sorted([*game.samples.decks, *game.samples.extra_presets], key=lambda deck: deck.name)
