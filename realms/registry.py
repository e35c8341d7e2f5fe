"""Finds a game's realms, and converts wins to levels."""

from django.core.exceptions import ValidationError

from files.names import normalize_name
from games.core.game import AnyGame
from games.core.realms import Realm

WINS_PER_LEVEL = 10


def get_realm(game: AnyGame, name: str = "") -> Realm:
    """Return the realm with this name. A blank name means the game's unranked realm."""
    for realm in game.realms:
        if normalize_name(name) in ("", realm.key):
            return realm
    offered = ", ".join(realm.key for realm in game.realms)
    raise ValidationError({"realm": f'{game.name} has no realm "{name}". It has {offered}.'})


def levelling_realm(game: AnyGame) -> Realm | None:
    return next((realm for realm in game.realms if realm.gives_levels), None)


def level_for_wins(wins: int) -> int:
    """Return round(wins / 10) + 1, with halves rounded up."""
    return (wins + WINS_PER_LEVEL // 2) // WINS_PER_LEVEL + 1


def wins_for_level(level: int) -> int:
    """Return the fewest wins that reach a level."""
    return max(0, (level - 1) * WINS_PER_LEVEL - WINS_PER_LEVEL // 2)
