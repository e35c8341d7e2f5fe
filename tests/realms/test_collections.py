import json
from collections import Counter
from random import Random

import pytest
from django.conf import settings
from django.core.exceptions import PermissionDenied, ValidationError
from django.core.serializers.json import DjangoJSONEncoder
from django.utils import timezone

from accounts.actors import SYSTEM, Actor
from accounts.services.merging import merge_players
from accounts.services.players import get_or_create_players
from accounts.services.privacy import erase_player, export_player
from cards.models import CardSet
from decks.services.decks import create_deck
from realms.cosmetics import COSMETICS
from realms.models import Holding, Inventory, LedgerEntry
from realms.odds import draw_booster, rarity_odds
from realms.selectors.collection import booster_pool, holdings, ledger_imbalances, scales_of
from realms.services.collection import (
    buy_cosmetic,
    equip_cosmetic,
    give_cards,
    grant_boosters,
    open_booster,
)
from tests.fixtures.people import client_for
from tests.realms.conftest import beat, give_scales, grant, meet, own


def count_of(actor, kind):
    return sum(holding.count for holding in holdings(actor.player, kind))


def test_boosters_hold_standard_cards_at_the_stated_odds(mythrel):
    pool, rarities, random = booster_pool(mythrel, "SAMPLE"), mythrel.schema.rarities, Random(1)
    boosters = [draw_booster(rarities, pool, random) for _ in range(5000)]
    drawn = Counter(card.rarity for booster in boosters for card in booster)
    odds = rarity_odds(rarities, pool)
    assert [each.chance for each in odds] == [0.6, 0.27, 0.1, 0.025, 0.005]
    for each in odds:
        holding = sum(any(card.rarity == each.rarity for card in cards) for cards in boosters)
        assert drawn[each.rarity] / 40_000 == pytest.approx(each.chance, rel=0.15)
        assert holding / 5000 == pytest.approx(each.at_least_one, rel=0.15)
    assert {card.kind for booster in boosters for card in booster} == {"standard"}
    assert "2.50%" in client_for().get("/online/boosters/").text


def test_a_missing_rarity_leaves_its_share_to_the_others():
    odds = rarity_odds(("common", "uncommon", "rare"), {"common": [1], "rare": [2, 3]})
    assert [(each.rarity, each.chance) for each in odds] == [("common", 6 / 7), ("rare", 1 / 7)]


def test_a_booster_is_opened_once(mythrel, ana):
    booster = grant(mythrel, ana)
    assert open_booster(booster.pk, key="a", by=ana) == open_booster(booster.pk, key="a", by=ana)
    with pytest.raises(ValidationError, match="you have 0"):
        open_booster(booster.pk, key="b", by=ana)
    assert (count_of(ana, "card"), count_of(ana, "booster")) == (8, 0)


def test_a_booster_is_kept_and_cards_are_listed_when_their_set_is_gone(mythrel, ana):
    booster = grant(mythrel, ana, 2)
    open_booster(booster.pk, by=ana)
    CardSet.objects.get().printings.update(removed_at=timezone.now())
    with pytest.raises(ValidationError, match="Keep the booster"):
        open_booster(booster.pk, by=ana)
    assert count_of(ana, "booster") == 1
    assert "no longer in the hall’s sets" in client_for(ana).get("/online/collection/").text


def test_only_an_administrator_grants_and_a_wrong_name_grants_nothing(
    mythrel, ana, organiser, administrator
):
    card_set = CardSet.objects.get().pk
    with pytest.raises(PermissionDenied):
        grant_boosters(["Ana"], card_set, 1, by=organiser)
    with pytest.raises(ValidationError, match='Did you mean "Olga"'):
        grant_boosters(["Ana", "Olgaa"], card_set, 1, by=administrator)
    for _ in range(2):
        grant_boosters([" ANA ", "Ana", "Olga"], card_set, 3, key="once", by=administrator)
    assert (count_of(ana, "booster"), count_of(organiser, "booster")) == (3, 3)


def test_a_gift_moves_cards_once_and_keys_are_each_players_own(mythrel, ana, ben):
    whelp = own(ana, mythrel, Ember_Whelp=3)
    for _ in range(2):
        give_cards(whelp.pk, 2, "ben", key="k", by=ana)
    assert (count_of(ana, "card"), count_of(ben, "card")) == (1, 2)
    give_cards(whelp.pk, 2, "Ana", key="k", by=ben)
    assert (count_of(ana, "card"), count_of(ben, "card")) == (3, 0)


@pytest.mark.parametrize(
    ("count", "to", "cause"),
    [
        (4, "Ben", "you have 3"),
        (0, "Ben", "from 1"),
        (-1, "Ben", "from 1"),
        (1, "Ana", "to yourself"),
        (1, "Zed", "Nobody here"),
    ],
)
def test_a_refused_gift_moves_nothing(mythrel, ana, ben, count, to, cause):
    whelp = own(ana, mythrel, Ember_Whelp=3)
    with pytest.raises(ValidationError, match=cause):
        give_cards(whelp.pk, count, to, by=ana)
    assert (count_of(ana, "card"), LedgerEntry.objects.count()) == (3, 1)


def test_only_cards_are_given(mythrel, ana, ben):
    with pytest.raises(ValidationError, match="Only cards"):
        give_cards(grant(mythrel, ana).pk, 1, "Ben", by=ana)


def test_a_cosmetic_is_paid_for_once_and_shows_at_the_table(mythrel, ana, ben):
    give_scales(ana, 11)
    with pytest.raises(ValidationError, match="Buy the Moss playmat first"):
        equip_cosmetic("mat", "moss-mat", by=ana)
    for key in ("moss-mat", "moss-mat", "ember-back"):
        buy_cosmetic(key, by=ana)
    with pytest.raises(ValidationError, match="That needs 8 × Dragon Scales, and you have 1"):
        buy_cosmetic("frost-back", by=ana)
    with pytest.raises(ValidationError, match="is not a back"):
        equip_cosmetic("back", "moss-mat", by=ana)
    url = meet(mythrel, "tranquil", ana, ben).url
    assert 'data-near="moss-mat"' in client_for(ana).get(url).text
    assert all(s in client_for(ben).get(url).text for s in ('data-far="moss-mat"', "ember-back"))


def test_every_cosmetic_is_drawn():
    styles = (settings.BASE_DIR / "static/css/cosmetics.css").read_text()
    assert [
        each.key for each in COSMETICS if f'[data-{each.slot}="{each.key}"]' not in styles
    ] == []


def test_a_holding_that_was_changed_behind_the_ledgers_back_is_found(db, ana, administrator):
    give_scales(ana, 5)
    Holding.objects.update(count=7)
    assert list(ledger_imbalances().values()) == [2]
    assert "1 holding does not match" in client_for(administrator).get("/online/manage/").text


def test_the_builder_shows_what_a_player_owns(mythrel, ana):
    deck = create_deck(mythrel, "Mine", "4 Ember Whelp\n2 Quarry Ox", by=ana).deck
    assert "Your collection" not in client_for(ana).get(deck.get_absolute_url()).text
    own(ana, mythrel, Ember_Whelp=3, Toll_Troll=1)
    page = client_for(ana).get(f"{deck.get_absolute_url()}build/").text
    assert all(s in page for s in ("you own 3", "You own 3 of these 6 cards", "2 Quarry Ox"))


def test_a_merge_adds_two_collections_together(mythrel, ana, ben):
    guest = Actor.of(get_or_create_players(["Annie"])[0])
    whelp = own(guest, mythrel, Ember_Whelp=3)
    give_cards(whelp.pk, 1, "Ana", by=guest)
    give_scales(guest, 6)
    buy_cosmetic("moss-mat", by=guest)
    beat(mythrel, "gauntlet", guest, ben)
    scales = scales_of(guest.player)
    merge_players(ana.player_id, guest.player_id, by=SYSTEM)
    assert (count_of(ana, "card"), scales_of(ana.player)) == (3, scales)
    assert Inventory.objects.get(player=ana.player).mat == "moss-mat"


def test_an_export_holds_the_collection_and_erasing_gives_it_back(
    mythrel, ana, ben, django_capture_on_commit_callbacks
):
    give_cards(own(ana, mythrel, Ember_Whelp=3).pk, 1, "Ben", by=ana)
    table = meet(mythrel, "gauntlet", ana, ben)
    data = json.loads(json.dumps(export_player(ana.player_id, by=ana), cls=DjangoJSONEncoder))
    assert [(each["item"], each["count"]) for each in data["collection"]] == [("Ember Whelp", 2)]
    assert [each["count"] for each in data["ledger"]] == [-1, 3]
    with django_capture_on_commit_callbacks(execute=True):
        erase_player(ana.player_id, by=SYSTEM)
    assert (count_of(ana, ""), count_of(ben, "card"), table.match.score.winner) == (0, 1, 1)
    assert "from Former player" in client_for(ben).get("/online/ledger/").text
    assert "Ana" not in table.game.ending
