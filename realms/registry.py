"""Realms by name, and levels. Plain functions."""

from django.core.exceptions import ValidationError

from files.names import normalize_name
from games.core.game import AnyGame
from games.core.realms import Realm


def get_realm(game: AnyGame, name: str = "") -> Realm:
    """A blank name is the game's unranked realm."""
    for realm in game.realms:
        if normalize_name(name) in ("", realm.key):
            return realm
    offered = ", ".join(realm.key for realm in game.realms)
    raise ValidationError({"realm": f'{game.name} has no realm "{name}". It has {offered}.'})
