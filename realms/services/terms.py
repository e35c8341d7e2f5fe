from django.core.exceptions import ValidationError
from django.db import transaction

from accounts import audit
from accounts.actors import Actor
from accounts.permissions import Permission
from games.core.game import AnyGame
from games.core.realms import Realm
from realms.models import RealmSettings
from realms.selectors.play import terms_of
from realms.services.opening import lock_lobby
from realms.terms import levelling_realm

MOST_LEVEL = 100


@transaction.atomic
def set_terms(
    game: AnyGame,
    realm: Realm,
    *,
    by: Actor,
    demands_owned: bool | None = None,
    least_level: int | None = None,
) -> RealmSettings:
    """Changes those that are given. They hold from the next game on."""
    by.require(Permission.MANAGE_ONLINE_PLAY, "change a realm's terms")
    lock_lobby()
    terms = terms_of(game, realm)
    before = terms.demands_owned, terms.least_level
    if demands_owned is not None:
        if demands_owned and not may_demand_owned(game, realm):
            raise ValidationError({"demands_owned": f"Nobody brings a deck to {realm.name}."})
        terms.demands_owned = demands_owned
    if least_level is not None:
        if not 1 <= least_level <= MOST_LEVEL:
            raise ValidationError({"least_level": f"A level is from 1 to {MOST_LEVEL}."})
        if least_level > 1 and not may_demand_level(game, realm):
            raise ValidationError({"least_level": f"{realm.name} must stay open at level 1."})
        terms.least_level = least_level
    if (terms.demands_owned, terms.least_level) != before:
        terms.save()
        cards = "owned cards only" if terms.demands_owned else "any cards"
        text = f"{game.name}, {realm.name}: {cards}, from level {terms.least_level}."
        audit.record(terms, "realm", text, by=by)
    return terms


def may_demand_owned(game: AnyGame, realm: Realm) -> bool:
    return game.deck_rules is not None and not realm.deals_presets


def may_demand_level(game: AnyGame, realm: Realm) -> bool:
    """Not where levels are earned, nor where friends meet."""
    return realm.ranked and levelling_realm(game) not in (None, realm)
