"""Realms by name, and levels. Plain functions."""

from django.core.exceptions import ValidationError

from files.names import normalize_name
from games.core.game import AnyGame
from games.core.realms import Realm

WINS_A_LEVEL = 10


def get_realm(game: AnyGame, name: str = "") -> Realm:
    """A blank name is the game's unranked realm."""
    for realm in game.realms:
        if normalize_name(name) in ("", realm.key):
            return realm
    offered = ", ".join(realm.key for realm in game.realms)
    raise ValidationError({"realm": f'{game.name} has no realm "{name}". It has {offered}.'})


def levelling_realm(game: AnyGame) -> Realm | None:
    return next((realm for realm in game.realms if realm.gives_levels), None)


def level_of(wins: int) -> int:
    """round(wins / 10) + 1, with halves rounded up."""
    return (wins + WINS_A_LEVEL // 2) // WINS_A_LEVEL + 1


def wins_for(level: int) -> int:
    """The fewest wins that reach a level."""
    return max(0, (level - 1) * WINS_A_LEVEL - WINS_A_LEVEL // 2)
