"""Finds a game's realms by name."""

from django.core.exceptions import ValidationError

from files.names import normalize_name
from games.core.game import AnyGame
from games.core.realms import Realm


def get_realm(game: AnyGame, name: str = "") -> Realm:
    """Return the realm with this name. A blank name means the game's unranked realm."""
    for realm in game.realms:
        if normalize_name(name) in ("", realm.key):
            return realm
    offered = ", ".join(realm.key for realm in game.realms)
    raise ValidationError({"realm": f'{game.name} has no realm "{name}". It has {offered}.'})
