from accounts.services.players import get_or_create_players
from games.core.simulation import SEAT_NAMES
from realms import demo
from realms.models import Holding, OnlineMatch
from realms.selectors.play import terms_of
from realms.terms import get_realm


def test_the_demo_plays_in_every_realm_and_leaves_the_leagues_level_as_published(mythrel):
    demo.seed(get_or_create_players(SEAT_NAMES))
    played = OnlineMatch.objects.filter(
        match__result__status="confirmed", match__games__last_number__gt=10
    )
    assert {bout.realm for bout in played} == {realm.key for realm in mythrel.realms}
    assert terms_of(mythrel, get_realm(mythrel, "league")).least_level == 5
    assert Holding.objects.filter(item__kind="card").values("player").distinct().count() == 8
