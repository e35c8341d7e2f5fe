"""A list of matches names only the decks that its reader may see."""

import pytest

from accounts.actors import SYSTEM
from decks.models import Deck
from matches.models import Match, Seat
from tests.fixtures.ratings import play
from tests.realms.conftest import meet
from tests.stories.test_matches import listed
from tournaments.models import DeckLabel
from tournaments.services.decks import register_list
from tournaments.services.events import update_event


def decks_seen(by=None, query=""):
    """Ana's deck and her opponent's, in each of her matches."""
    rows = listed(f"matches/?{query}", "deck", "opponents", by=by)
    return [
        tuple(deck and deck["name"] for deck in (own, others[0]["deck"])) for own, others in rows
    ]


@pytest.fixture
def friday(samples, day, ana, ben):
    friday, cards = day(["Ana", "Ben"]), "\n".join(samples("mythrel").samples.decks[0].main)
    for actor, name in [(ana, "Embers"), (ben, "Tides")]:
        entry = friday.entry(actor.player.name)
        register_list(entry.pk, actor.player_id, cards, name=name, by=actor)
    friday.play()
    return friday


def test_an_events_decks_are_named_as_far_as_its_lists_are_open(friday, ana, ben, organiser):
    assert decks_seen(ana) == decks_seen(ana, "deck=embers") == [("Embers", None)]
    assert decks_seen(ben) == [(None, "Tides")]
    assert decks_seen() == decks_seen(organiser) == [(None, None)]
    assert decks_seen(ben, "deck=Embers") == [], "the filter would tell what she played"
    update_event(friday.pk, lists_open=True, by=SYSTEM)
    Deck.objects.update(name="Renamed in private")
    assert decks_seen() == decks_seen(None, "deck=Embers") == [("Embers", "Tides")]
    friday.drop("Ben")
    assert decks_seen() == [("Embers", None)]


def test_an_imported_label_is_public(friday):
    DeckLabel.objects.create(member=friday.event.members.get(player__name="Ben"), name="Control")
    assert decks_seen() == [(None, "Control")]


def test_outside_events_a_deck_must_be_public_and_shown_in_the_match(friday, ana):
    match, deck = play("Ana Ben", 2, 0), Deck.objects.get(name="Tides")
    Seat.objects.filter(match=match, position=1).update(deck=deck.latest)
    deck.versions.update(shared=True)
    for visibility, opened, name in [
        ("public", False, None),
        ("link", True, None),
        ("public", True, "Tides"),
    ]:
        Deck.objects.update(visibility=visibility)
        Match.objects.update(opened=opened)
        assert decks_seen(ana, "way=casual") == [(None, name)]


def test_a_preset_is_named_to_its_player_alone(samples, ana, ben):
    game = samples("mythrel")
    meet(game, "gauntlet", ana, ben)
    [(own, other)] = decks_seen(ana)
    assert (bool(own), other, decks_seen()) == (True, None, [(None, None)])
