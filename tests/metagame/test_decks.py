"""A deck's record, and the search of public decks."""

import pytest

from decks.models import Deck
from decks.services.decks import create_deck, update_deck
from decks.services.drafts import replace_draft
from decks.services.versions import save_version
from games.registry import get_game
from tests.fixtures.people import api_for, client_for
from tests.metagame.conftest import EMBER, FEN, LANTERN, finish, results, set_lists
from tournaments.services.decks import register_deck


def revise(service, deck_id, *args, **options):
    return service(deck_id, *args, revision=Deck.objects.get(pk=deck_id).revision, **options)


def publish(name, text, by, game="mythrel"):
    version = create_deck(get_game(game), name, text, by=by)
    revise(update_deck, version.deck_id, visibility="public", by=by)
    return version


def found(**query):
    return [row["name"] for row in api_for().get("/api/v1/decks/", query).json()["results"]]


def record(version, by=None):
    answer = api_for(by).get(f"/api/v1/decks/{version.deck_id}/record/").json()
    return results(answer), results(answer["own"])


@pytest.fixture
def duel(day, samples, ana, ben):
    """Ana's public deck beats Ben's, in an event that is finished with its lists hidden."""
    samples("mythrel")
    made, lists = day(2), {ana: publish("Won", EMBER, ana), ben: publish("Lost", FEN, ben)}
    publish("Unplayed", LANTERN, ana)
    for actor, version in lists.items():
        register_deck(made.entry(actor.name).pk, actor.player_id, version, by=actor)
    made.play()
    return finish(made, open_lists=False), lists[ana]


def test_only_its_player_sees_a_decks_results_until_the_lists_open(duel, ana, ben):
    day, won = duel
    assert record(won, ana) == ((0, 0, 0), (1, 0, 0))
    assert record(won, ben) == record(won) == ((0, 0, 0), (0, 0, 0))
    assert found(order="results") == found() == ["Unplayed", "Lost", "Won"]
    page = won.deck.get_absolute_url()
    assert "1–0–0" in client_for(ana).get(page).text
    assert "1–0–0" not in client_for(ben).get(page).text

    set_lists(day, True)
    assert record(won) == ((1, 0, 0), (0, 0, 0))
    assert "Champion of 2" in client_for().get(page).text
    assert found(order="results") == found(order="oldest") == ["Won", "Lost", "Unplayed"]
    assert "1–0–0 in events" in client_for().get("/decks/?order=results").text


def test_a_version_from_before_a_deck_was_shared_is_not_in_its_public_record(duel, ana):
    day, won = duel
    set_lists(day, True)
    revise(update_deck, won.deck_id, visibility="private", by=ana)
    revise(replace_draft, won.deck_id, LANTERN, by=ana)
    revise(save_version, won.deck_id, by=ana)
    revise(update_deck, won.deck_id, visibility="public", by=ana)
    assert (record(won)[0], record(won, ana)[0]) == ((0, 0, 0), (1, 0, 0))
    assert found(order="results")[0] == "Lost"


def test_a_search_by_cards_finds_the_decks_that_hold_them_all(samples, ana):
    samples("battlegrounds")
    gavalia = "Gavalia, The Blightcaster"
    lists = {"Both": f"1 {gavalia}\n1 Lilith", "One": "1 Lilith", "Like": "1 Lilith's Pet\n1 Axe"}
    for name, text in lists.items():
        version = publish(name, text, ana, "battlegrounds")
    revise(replace_draft, version.deck_id, lists["Both"], by=ana)
    create_deck(get_game("battlegrounds"), "Private", lists["Both"], by=ana)

    assert found(card=[gavalia, "LILITH"]) == found(card=f"lilith, {gavalia},") == ["Both"]
    assert found(card="Lilith") == ["One", "Both"]
    assert found(card="lil + axe") == ["Like"]
    page = client_for().get("/decks/", {"card": "lil; blight"}).text
    assert ("<h2>Both" in page, "<h2>One" in page) == (True, False)
    assert "12 cards at most" in client_for().get("/decks/", {"card": "a," * 13}).text
