from django.core.exceptions import ValidationError
from django.db import transaction

from accounts import audit
from accounts.actors import Actor
from accounts.permissions import Permission
from games.core.game import AnyGame
from games.core.realms import Realm
from realms.levels import levelling_realm
from realms.models import RealmSettings
from realms.selectors.play import get_realm_settings
from realms.services.lobby import lock_lobby

MAX_LEVEL = 100


@transaction.atomic
def update_realm_settings(
    game: AnyGame,
    realm: Realm,
    *,
    by: Actor,
    demands_owned: bool | None = None,
    least_level: int | None = None,
) -> RealmSettings:
    """Change the settings that are not None. They apply from the next match."""
    by.require(Permission.MANAGE_ONLINE_PLAY, "change a realm's terms")
    lock_lobby()
    settings = get_realm_settings(game, realm)
    before = settings.demands_owned, settings.least_level
    if demands_owned is not None:
        if demands_owned and not can_require_owned_cards(game, realm):
            raise ValidationError({"demands_owned": f"Nobody brings a deck to {realm.name}."})
        settings.demands_owned = demands_owned
    if least_level is not None:
        if not 1 <= least_level <= MAX_LEVEL:
            raise ValidationError({"least_level": f"A level is from 1 to {MAX_LEVEL}."})
        if least_level > 1 and not can_require_level(game, realm):
            raise ValidationError({"least_level": f"{realm.name} must stay open at level 1."})
        settings.least_level = least_level
    if (settings.demands_owned, settings.least_level) != before:
        settings.save()
        cards = "owned cards only" if settings.demands_owned else "any cards"
        text = f"{game.name}, {realm.name}: {cards}, from level {settings.least_level}."
        audit.record(settings, "realm", text, by=by)
    return settings


def can_require_owned_cards(game: AnyGame, realm: Realm) -> bool:
    return game.deck_rules is not None and not realm.deals_presets


def can_require_level(game: AnyGame, realm: Realm) -> bool:
    """Return False for unranked realms, and for the realm where levels are earned."""
    return realm.ranked and levelling_realm(game) not in (None, realm)
