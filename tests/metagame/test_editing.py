import pytest
from django.core.exceptions import ValidationError

from metagame.services.editing import merge_archetypes, move_variants, name_archetype
from tests.fixtures.people import api_for, client_for
from tests.metagame.conftest import (
    EMBER,
    FEN,
    LANTERN,
    ask,
    finish,
    grid,
    id_of,
    imported,
    set_lists,
    table,
)


def variants(name):
    return api_for().get(f"/api/v1/metagame/archetypes/{id_of(name)}/variants/").json()["results"]


def test_a_name_outlasts_new_lists_and_is_hidden_while_its_lists_are(played, editor):
    day = finish(played())
    name_archetype(id_of("Ember Rush"), " Red  Aggro ", by=editor)
    set_lists(day, False)
    assert table() == {}
    set_lists(day, True)
    finish(played(ben=EMBER.replace("3 Kiln Imp", "3 Zq New")))
    assert table()["Red Aggro"] == (4, 4, 0, 0)
    assert name_archetype(id_of("Red Aggro"), "", by=editor).name == "Ember Rush"


def test_a_name_that_is_taken_is_refused_unless_that_would_tell_of_a_hidden_one(played, editor):
    day = finish(played())
    imported("1,Ana,Ben,2,0,0,Burn,")
    name_archetype(id_of("Ember Rush"), "Aggro", by=editor)
    with pytest.raises(ValidationError, match='Another archetype is called "Aggro"'):
        name_archetype(id_of("Burn"), "AGGRO", by=editor)
    set_lists(day, False)
    name_archetype(id_of("Burn"), "Aggro", by=editor)
    set_lists(day, True)
    assert {*table()} == {"Aggro", "Ember Rush", "Fen Court"}


def test_a_merge_makes_mirrors_holds_for_later_labels_and_can_be_moved_back(editor):
    rows = "1,Ana,Ben,2,0,0,Burn,Red", "2,Ben,Cleo,2,0,0,,Fen"
    imported(*rows)
    merge_archetypes(id_of("Red"), id_of("Burn"), by=editor)
    name_archetype(id_of("Burn"), "Aggro", by=editor)
    imported(*rows)
    assert table() == {"Aggro": (4, 2, 0, 0), "Fen": (2, 0, 2, 0)}

    red = [row["id"] for row in variants("Aggro") if row["name"] == "Red"]
    move_variants(id_of("Aggro"), red, "Red", by=editor)
    assert (grid()["Aggro", "Red"], grid()["Red", "Fen"]) == ((2, 0, 0), (2, 0, 0))


def test_a_label_joins_the_lists_of_that_name_and_outlasts_them(played):
    day = finish(played())
    imported("1,Ana,Ben,2,0,0,ember rush,")
    assert table()["ember rush"] == (3, 3, 0, 0)
    set_lists(day, False)
    assert table() == {"ember rush": (1, 1, 0, 0)}


def test_a_label_merged_into_lists_does_not_keep_their_name_once_they_close(played, editor):
    day = finish(played())
    imported("1,Ana,Ben,2,0,0,Burn,")
    merge_archetypes(id_of("Burn"), id_of("Ember Rush"), by=editor)
    set_lists(day, False)
    assert table() == {"Burn": (1, 1, 0, 0)}


def test_a_correction_on_the_page_holds_when_the_list_is_played_again(played, editor):
    day, client = finish(played()), client_for(editor)
    path = f"/metagame/archetypes/{id_of('Ember Rush')}/edit/"
    tuned = variants("Ember Rush")
    tuned = next(
        row for row in tuned if "Zq" in client.get(f"/metagame/lists/{row['list_id']}/").text
    )
    assert "Choose at least one" in client.post(path, {"form": "move", "to": "Tech"}).text
    client.post(path, {"form": "move", "to": "Tech", "variants": [tuned["id"]]})
    assert table()["Tech"] == (1, 1, 1, 0)
    set_lists(day, False)
    finish(played(cleo=FEN, dev=LANTERN))
    assert table()["Tech"] == (1, 1, 1, 0)


def test_the_api_names_merges_and_refuses_a_stale_or_foreign_change(editor):
    imported("1,Ana,Ben,2,0,0,Burn,Red")
    imported("1,Ana,Ben,1,0,0,Zeus,", game="myth")
    api, path = api_for(editor), f"/api/v1/metagame/archetypes/{id_of('Red')}/"
    seen = api.get(path).json()
    assert api.patch(path, seen | {"name": "Crimson"}).json()["name"] == "Crimson"
    assert api.patch(path, {"name": "Rose", "revision": seen["revision"]}).status_code == 409
    for other in ask(game="myth")[0]["archetype_id"], seen["id"]:
        assert "same game" in api.post(f"{path}merge/", {"into": other}).json()["into"][0]
    elsewhere = {"variants": [variants("Burn")[0]["id"]], "to": "New"}
    assert api.post(f"{path}move/", elsewhere).status_code == 409
    assert api.post(f"{path}merge/", {"into": id_of("Burn")}).json()["name"] == "Burn"
    assert (table(), api.get(path).status_code) == ({"Burn": (2, 0, 0, 0)}, 404)
