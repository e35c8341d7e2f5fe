"""Online games and collections for `serve --demo`. Bots make the moves."""

from collections.abc import Sequence
from random import Random

from accounts.actors import SYSTEM, Actor
from accounts.models import Player
from games.core.game import AnyGame
from games.core.realms import Realm
from games.registry import all_games
from matches.autoplay import play_match
from realms.models import Item
from realms.selectors.collection import booster_sets, holdings
from realms.selectors.play import current_match
from realms.services.collection import grant_boosters, open_booster
from realms.services.lobby import update_realm
from realms.services.queue import join_queue


def add_demo_games(players: Sequence[Player]) -> None:
    """Play a match in each realm of the games with custom realms, and open some boosters."""
    random = Random(1)
    for game in all_games():
        if game.realms == AnyGame.realms:
            continue
        for number, realm in enumerate(game.realms):
            _play(game, realm, [players[(2 * number + n) % len(players)] for n in (0, 1)], random)
        if card_set := booster_sets().filter(game=game.key).first():
            grant_boosters([player.name for player in players], card_set.pk, 2, by=SYSTEM)
    for player in players:
        for booster in holdings(player, Item.Kind.BOOSTER):
            open_booster(booster.item_id, by=Actor.of(player))


def _play(game: AnyGame, realm: Realm, pair: Sequence[Player], random: Random) -> None:
    """Play one match, lifting the realm's level requirement for it."""
    update_realm(game, realm, least_level=1, by=SYSTEM)
    for player in pair:
        join_queue(game, realm, by=Actor.of(player))
    update_realm(game, realm, least_level=realm.least_level, by=SYSTEM)
    online_match = current_match(pair[0])
    assert online_match is not None
    play_match(online_match.pk, random)
