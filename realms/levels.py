"""Player levels, which are earned by wins in one realm."""

from games.core.game import AnyGame
from games.core.realms import Realm

WINS_PER_LEVEL = 10


def levelling_realm(game: AnyGame) -> Realm | None:
    return next((realm for realm in game.realms if realm.gives_levels), None)


def level_for_wins(wins: int) -> int:
    """Return round(wins / 10) + 1, with halves rounded up."""
    return (wins + WINS_PER_LEVEL // 2) // WINS_PER_LEVEL + 1


def wins_for_level(level: int) -> int:
    """Return the fewest wins that reach a level."""
    return max(0, (level - 1) * WINS_PER_LEVEL - WINS_PER_LEVEL // 2)
