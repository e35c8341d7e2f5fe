"""The metagame of registered lists, and what it must not tell."""

import re

from accounts.actors import SYSTEM
from accounts.services.privacy import erase_player
from cards.models import Card
from cards.services import editing, sets
from decks.models import Deck
from decks.services.decks import create_deck, update_deck
from games.registry import get_game
from metagame.models import Archetype, CardTally, Play, Variant
from tests.fixtures.people import api_for, client_for
from tests.metagame.conftest import (
    EMBER,
    FEN,
    LANTERN,
    TUNED,
    ask,
    finish,
    grid,
    id_of,
    register,
    results,
    set_lists,
    table,
)
from tournaments.models import Registration
from tournaments.services import decks, events

BOTH = {"Ember Rush": (2, 2, 0, 0), "Fen Court": (2, 0, 2, 0)}


def everything():
    """All that the metagame tells a stranger."""
    client, tabs = client_for(), ("", "matchups/", "cards/", "lists/")
    pages = [client.get(f"/metagame/mythrel/{tab}").text for tab in tabs]
    return [re.sub(r'data-csrf="\w+"', "", page) for page in pages] + [ask(tab) for tab in tabs]


def test_like_lists_are_one_archetype_under_the_name_that_their_players_gave(played):
    finish(played())
    assert table() == BOTH
    assert grid()["Fen Court", "Ember Rush"] == (0, 2, 0)


def test_a_cards_record_leaves_out_matches_in_which_both_sides_hold_it(played):
    finish(played())
    cards = {r["card"]: (r["decks"], r["share"], r["copies"], *results(r)) for r in ask("cards/")}
    assert cards["Ember Whelp"] == (2, 0.5, 4, 2, 0, 0)
    assert cards["Zq Secret Tech"] == (1, 0.25, 2, 1, 1, 0)
    assert [row["card"] for row in ask("cards/", card="ember  WHELP")] == ["Ember Whelp"]
    whelp = Card.objects.get(name="Ember Whelp")
    assert "<b>2–0–0</b>" in client_for().get(whelp.get_absolute_url()).text


def test_nothing_shows_until_the_lists_are_open_and_it_goes_when_they_close(played):
    nothing, day = everything(), played()
    finish(day, open_lists=False)
    assert everything() == nothing
    set_lists(day, True)
    archetype, listed = id_of("Ember Rush"), ask("lists/")[0]["id"]
    for hide in (lambda: set_lists(day, False), lambda: events.reopen_event(day.pk, by=day.by)):
        set_lists(day, True)
        assert table() == BOTH
        hide()
        assert everything() == nothing
        assert not any(model.objects.exists() for model in (Archetype, Variant, Play, CardTally))
    for path in f"archetypes/{archetype}/", f"lists/{listed}/":
        for root in "/metagame/", "/api/v1/metagame/":
            assert client_for().get(root + path).status_code == 404


def test_a_spare_deck_and_the_list_of_a_player_who_dropped_are_left_out(played):
    day = played()
    register(day, "Ana", LANTERN)
    day.drop("Ben")
    finish(day)
    assert sorted(table().values()) == [(1, 2, 0, 0), (2, 0, 2, 0)]
    assert not {"Zq Secret Tech", LANTERN.split("\n")[2][2:]} & {r["card"] for r in ask("cards/")}


def test_a_deleted_account_takes_its_list_and_the_name_that_came_from_it(played):
    only_bens = TUNED.replace("4 Ember Whelp", "4 Zq Dragon").replace("Ember Rush", "Zq Pile")
    day = finish(played(ana=EMBER.replace("3 Kiln Imp", "3 Zq Other"), ben=only_bens))
    Archetype.objects.filter(pk=ask()[0]["archetype_id"]).update(name="Zq Dragon / Kiln Imp")
    erase_player(day.actor("Ben").player_id, by=SYSTEM)
    assert len(table()) == 2
    assert not re.findall("Zq Dragon|Zq Secret|Zq Pile|Kiln Imp", str(everything()))


def test_a_player_who_changes_decks_counts_with_each_where_it_was_played(day, samples):
    samples("mythrel")
    made = day(2)
    register(made, "Ana", EMBER)
    register(made, "Ben", FEN)
    second = register(made, "Ana", FEN)
    made.play()
    decks.choose_deck(made.entry("Ana").pk, second.pk, by=made.by)
    made.pair("Ana Ben")
    made.report_open_tables()
    finish(made)
    assert list(table().values()) == [(2, 0, 1, 0), (1, 1, 0, 0)]


def test_a_later_event_joins_the_archetypes_that_there_are(played):
    finish(played())
    ids = id_of("Ember Rush"), id_of("Fen Court")
    finish(played(ana=EMBER.replace("3 Kiln Imp", "3 Zq New"), dev=LANTERN))
    assert (id_of("Ember Rush"), id_of("Fen Court")) == ids
    assert [row["entries"] for row in ask()] == [4, 3, 1]


def test_a_renamed_card_keeps_its_record(played):
    cells = {"name": "Zq Secret Tech", "type": "spell", "rarity": "common", "cost": "1"}
    core = sets.create_set(get_game("mythrel"), "CORE", "Core", released=True, by=SYSTEM)
    printing = editing.save_card(core.pk, cells, by=SYSTEM)
    day = finish(played())
    variants = set(Variant.objects.values_list("pk", "key"))
    editing.save_card(core.pk, cells | {"name": "Open Tech"}, printing_id=printing.pk, by=SYSTEM)
    for _ in range(2):
        assert [results(row) for row in ask("cards/", card="Open Tech")] == [(1, 1, 0)]
        assert ask("cards/", card="Zq Secret Tech") == []
        events.update_event(day.pk, by=day.by, name="Counted again")
    assert set(Variant.objects.values_list("pk", "key")) == variants


def test_one_click_copies_a_winning_list_to_the_builder_or_the_lab(played, person):
    day, client = played(), client_for(visitor := person("Vera"))
    hidden = Registration.objects.first().pk
    assert client.post(f"/metagame/lists/{hidden}/copy/").status_code == 404
    finish(day)
    (winner,) = ask("lists/")
    assert (winner["player"], winner["place"], results(winner)) == ("Ana", 1, (2, 0, 0))

    path = f"/metagame/lists/{winner['id']}/copy/"
    built, copy = client.post(path), Deck.objects.get(owner=visitor.player)
    assert (built.url, copy.visibility) == (f"/decks/{copy.pk}/build/", "private")
    assert copy.latest.entries == Registration.objects.get(pk=winner["id"]).version.entries
    in_lab = client.post(path, {"lab": "on"}, follow=True)
    assert (in_lab.redirect_chain[0][0], in_lab.status_code) == (f"/lab/decks/{copy.pk}/", 200)
    assert api_for(visitor).post(f"/api/v1{path}").json() == {"deck": copy.pk}


def test_an_archetype_loses_the_name_of_a_public_deck_whose_owner_is_deleted(day, samples, person):
    owner, made = person("Vera"), day(2)
    version = create_deck(samples("mythrel"), "Zq Pile", EMBER, by=owner)
    update_deck(version.deck_id, version.deck.revision, visibility="public", by=owner)
    version.refresh_from_db()
    for name in "Ana", "Ben":
        by = made.actor(name)
        decks.register_deck(made.entry(name).pk, by.player_id, version, by=by)
    made.play()
    finish(made)
    assert [*table()] == ["Zq Pile"]
    erase_player(owner.player_id, by=SYSTEM)
    assert [*table()] == ["Ember Whelp / Kiln Imp"]


def test_a_list_that_is_withdrawn_after_the_finish_leaves_nothing_behind(played):
    day = finish(played(ben=LANTERN))
    listed = Registration.objects.get(member__player__name="Ben")
    decks.withdraw_deck(day.entry("Ben").pk, listed.pk, by=day.by)
    assert (len(table()), Archetype.objects.count(), Variant.objects.count()) == (2, 2, 2)
