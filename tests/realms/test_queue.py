from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied, ValidationError
from django.utils import timezone

from accounts.actors import SYSTEM, Actor
from cards.models import Card, Format
from decks.services.decks import create_deck, update_deck
from games.presets import preset_decks
from games.registry import all_games
from matches.models import Match
from ratings.models import Rating
from realms.deck_pool import DeckChoice, DeckPool
from realms.matchmaking import QueuedPlayer, candidate_pairs
from realms.models import HousePreset, OnlineSeat, Ticket
from realms.registry import get_realm, level_for_wins, wins_for_level
from realms.selectors.play import current_match
from realms.services.collection import give_cards
from realms.services.lobby import update_realm
from realms.services.queue import (
    delete_expired,
    join_queue,
    leave_queue,
    pair_queues,
    renew_ticket,
)
from tests.realms.conftest import beat, let_pass, meet, own

SEVEN = ["Ember_Whelp", "Thicket_Mouse", "Fen_Tick", "Sleet_Sprite", "Wicket_Guard", "Quarry_Ox"]
SEVEN += ["Toll_Troll"]
PLAIN = "".join(f"4 {name.replace('_', ' ')}\n" for name in SEVEN)


def join(game, realm, actor, **choice):
    join_queue(game, get_realm(game, realm), DeckChoice(**choice), by=actor)


def test_the_longest_wait_chooses_first_and_takes_the_nearest_rating():
    queue = [
        QueuedPlayer(1, 1290, 0),
        QueuedPlayer(2, 1200, 10),
        QueuedPlayer(3, 1230, 1),
        QueuedPlayer(4, 1351, 0),
    ]
    assert candidate_pairs(queue) == [(2, 3), (2, 1), (3, 1)]


@pytest.mark.parametrize(
    ("wins", "level"), [(0, 1), (4, 1), (5, 2), (14, 2), (15, 3), (25, 4), (34, 4), (35, 5)]
)
def test_a_level_is_a_tenth_of_the_wins_with_halves_rounded_up(wins, level):
    assert level_for_wins(wins) == level
    assert wins_for_level(level) <= wins < wins_for_level(level + 1)


@pytest.mark.parametrize("key", [game.key for game in all_games()])
def test_every_game_has_a_rated_queue(samples, key, ana, ben):
    game = samples(key)
    realm = next(realm for realm in game.realms if realm.ladder)
    table = meet(game, realm.key, ana, ben)
    assert (table.match.mode, table.match.ladder) == ("dealt", realm.ladder)
    assert realm.ladder in game.ladders
    assert len(table.state.setup.seed) == 32
    assert not Ticket.objects.exists()


def test_a_distant_rating_is_met_only_after_a_wait(mythrel, ana, ben):
    Rating.objects.create(
        game="mythrel", ladder="origin", player=ana.player, value=1850, played_at=timezone.now()
    )
    join(mythrel, "origin", ana)
    join(mythrel, "origin", ben)
    let_pass(30)
    pair_queues()
    assert not Match.objects.exists()
    let_pass(30)
    pair_queues()
    assert Match.objects.get().side_names == ["Ana", "Ben"]


def test_realms_have_queues_of_their_own_and_a_player_waits_in_one(mythrel, ana, ben):
    join(mythrel, "origin", ana)
    join(mythrel, "vortex", ana)
    join(mythrel, "origin", ben)
    assert [ticket.realm for ticket in Ticket.objects.all()] == ["vortex", "origin"]
    leave_queue(by=ana)
    assert renew_ticket(by=ana) is None


def test_nobody_is_seated_who_has_stopped_asking(mythrel, ana, ben):
    join(mythrel, "origin", ana)
    Ticket.objects.update(seen_at=timezone.now() - timedelta(minutes=2))
    join(mythrel, "origin", ben)
    assert not Match.objects.exists()
    renew_ticket(by=ana)
    delete_expired()
    pair_queues()
    assert current_match(ana.player)


def test_a_lapsed_ticket_is_cleared_away(mythrel, ana):
    join(mythrel, "origin", ana)
    Ticket.objects.update(seen_at=timezone.now() - timedelta(minutes=2))
    delete_expired()
    assert not Ticket.objects.exists()


def test_a_player_is_in_one_game_at_a_time(mythrel, ana, ben):
    meet(mythrel, "origin", ana, ben)
    with pytest.raises(ValidationError, match="Finish or leave that game first"):
        join(mythrel, "tranquil", ana)


def test_decks_that_may_not_meet_go_on_waiting(samples, ana, ben, person):
    game = samples("myth")
    pantheon, other, *_ = (deck.name for deck in preset_decks(game))
    join(game, "ranked", ana, preset=pantheon)
    join(game, "ranked", ben, preset=pantheon)
    join(game, "ranked", person("Cleo"), preset=other)
    assert Match.objects.get().side_names == ["Ana", "Cleo"]
    assert Ticket.objects.get().player == ben.player


def test_a_deck_that_could_meet_nobody_is_refused(samples, ana):
    with pytest.raises(ValidationError, match="one Legion deck and one Coalition deck"):
        join(samples("battlegrounds"), "ranked", ana, preset="Free Company")


@pytest.mark.parametrize("realm", ["vortex", "gauntlet"])
def test_the_hall_deals_two_different_presets(mythrel, realm, ana, ben):
    with pytest.raises(ValidationError, match="the hall deals the decks"):
        join(mythrel, realm, ana, preset="Ember Rush")
    table = meet(mythrel, realm, ana, ben)
    lists = {deck.name: tuple(sorted(deck.main)) for deck in preset_decks(mythrel)}
    dealt = {lists[part.preset] for part in OnlineSeat.objects.all()}
    assert dealt == set(table.state.setup.decks)
    assert len(dealt) == 2


def test_a_deck_must_be_ones_own_and_legal_in_the_realm(mythrel, ana, ben):
    prototype = create_deck(mythrel, "Clay", f"{PLAIN}1 Clay Understudy", by=ana)
    with pytest.raises(ValidationError, match="Clay is not legal in Origin"):
        join(mythrel, "origin", ana, deck=prototype)
    with pytest.raises(PermissionDenied):
        join(mythrel, "tranquil", ben, deck=prototype)
    with pytest.raises(ValidationError, match='Did you mean "Ember Rush"'):
        join(mythrel, "origin", ana, preset="Ember Rash")
    join(mythrel, "tranquil", ana, deck=prototype)
    join(mythrel, "tranquil", ben)
    assert Match.objects.get().seats.get(player=ana.player).deck == prototype


def test_a_ban_takes_presets_away_and_the_hall_can_add_its_own(mythrel, ana):
    def names():
        return {preset.name for preset in DeckPool(mythrel, get_realm(mythrel, "vortex")).presets}

    assert len(names()) == 28
    format = Format.objects.create(
        game="mythrel", key="tournament", name="Tournament", kinds=["standard", "promo"]
    )
    format.limits.create(card=Card.objects.get(name="Kiln Imp"), copies=0)
    deck = create_deck(mythrel, "House Special", PLAIN, by=ana).deck
    HousePreset.objects.create(deck=deck)
    assert not {"Ember Rush", "House Special"} & names()
    update_deck(deck.pk, deck.revision, visibility="public", by=ana)
    assert "House Special" in names()


def test_the_league_opens_at_level_five(mythrel, ana, ben):
    beat(mythrel, "origin", ana, ben)
    beat(mythrel, "vortex", ana, ben)
    with pytest.raises(ValidationError, match=r"League opens at level 5\. Win 34 more in Origin"):
        join(mythrel, "league", ana)
    update_realm(mythrel, get_realm(mythrel, "league"), least_level=2, by=SYSTEM)
    for _ in range(4):
        beat(mythrel, "origin", ana, ben)
    join(mythrel, "league", ana)
    with pytest.raises(ValidationError, match="Win 5 more"):
        join(mythrel, "league", ben)


def test_a_realm_can_demand_owned_cards_and_checks_again_when_it_deals(mythrel, ana, ben):
    decks = [create_deck(mythrel, "Plain", PLAIN, by=actor) for actor in (ana, ben)]
    update_realm(mythrel, get_realm(mythrel, "origin"), demands_owned=True, by=SYSTEM)
    troll = own(ana, mythrel, **dict.fromkeys(SEVEN, 4))
    own(ben, mythrel, **dict.fromkeys(SEVEN, 4) | {"Toll_Troll": 3})
    with pytest.raises(ValidationError, match="you lack 1 Toll Troll"):
        join(mythrel, "origin", ben, deck=decks[1])
    with pytest.raises(ValidationError, match="cards that you own"):
        join(mythrel, "origin", ben)

    join(mythrel, "origin", ana, deck=decks[0])
    give_cards(troll.pk, 1, "Ben", by=ana)
    join(mythrel, "origin", ben, deck=decks[1])
    assert not Match.objects.exists()
    assert "you lack 1 Toll Troll" in renew_ticket(by=ana).trouble


@pytest.mark.parametrize(
    ("realm", "terms"),
    [
        ("vortex", {"demands_owned": True}),
        ("origin", {"least_level": 2}),
        ("league", {"least_level": 0}),
    ],
)
def test_terms_that_make_no_sense_are_refused(mythrel, realm, terms):
    with pytest.raises(ValidationError):
        update_realm(mythrel, get_realm(mythrel, realm), **terms, by=SYSTEM)


def test_only_an_administrator_sets_terms_and_only_a_player_queues(mythrel, organiser):
    with pytest.raises(PermissionDenied):
        update_realm(mythrel, get_realm(mythrel), demands_owned=True, by=organiser)
    with pytest.raises(PermissionDenied):
        join(mythrel, "origin", Actor())
