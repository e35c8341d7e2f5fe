"""The ready-made decks of each game, built from its sample cards."""

from games.core.game import AnyGame
from games.core.samples import SampleDeck


def preset_decks(game: AnyGame) -> list[SampleDeck]:
    """By name. Each is legal in the game's default format. A game without decks has none."""
    return sorted([*game.samples.decks, *game.samples.extra_presets], key=lambda deck: deck.name)
