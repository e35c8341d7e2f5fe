import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from cards.models import Card, CardSet
from tests.cards.making import SHEET, card, in_set, names, picture
from tests.fixtures.people import api_for


def send_file(api, text, **fields):
    file = SimpleUploadedFile("cards", text.encode())
    data = {"game": "mythrel", "set": "CORE", "file": file, **fields}
    return api.post("/api/v1/cards/import/", data, format="multipart")


def test_anyone_can_search_a_page_at_a_time(core):
    first = api_for().get("/api/v1/cards/?game=mythrel&q=kw:ward&page_size=1").json()
    [found] = first["results"]
    assert (found["name"], found["values"]["keywords"]) == ("Glass Sentinel", ["Ward"])
    assert found["printings"] == [
        {"set": "CORE", "number": "", "rarity": "uncommon", "kind": "standard"}
    ]
    second = api_for().get(first["next"]).json()
    assert ([each["name"] for each in second["results"]], second["next"]) == (["Sky Tyrant"], None)


def test_a_bad_query_gives_its_place(core):
    answer = api_for().get("/api/v1/cards/", {"game": "mythrel", "q": "t:spell cost<x"})
    fault = {"detail": '"x" is not a whole number.', "start": 13, "end": 14}
    assert (answer.status_code, answer.json()) == (400, fault)


@pytest.mark.parametrize(
    ("query", "field"),
    [
        ("", "game"),
        ("game=chess", "game"),
        ("game=mon&order=x", "order"),
    ],
)
def test_a_bad_parameter_is_named(db, query, field):
    answer = api_for().get(f"/api/v1/cards/?{query}")
    assert (answer.status_code, list(answer.json())) == (400, [field])


def test_a_set_lives_its_whole_life_through_the_api(db, editor):
    api = api_for(editor)
    made = api.post("/api/v1/sets/", {"game": "mythrel", "code": "fen"}).json()
    path = f"/api/v1/sets/{made['id']}/"
    ox = api.post(f"{path}cards/", {"cells": {"name": "Ox", "type": "creature", "cost": 2}}).json()
    image = {"image": SimpleUploadedFile("ox.png", picture())}
    assert api.put(f"/api/v1/printings/{ox['id']}/image/", image, "multipart").json()["image"]
    assert api.put(path, {"code": "FEN", "name": "The Fen"}).json()["name"] == "The Fen"
    assert api.post(f"{path}release/").json()["size"] == 1
    [ox] = api.get(f"{path}cards/").json()["results"]
    edit = {"cells": {"cost": 3}, "note": "Too cheap.", "dated": "2024-05-01", "stamp": ox["stamp"]}
    assert api.patch(f"/api/v1/printings/{ox['id']}/", edit).status_code == 200
    assert api.patch(f"/api/v1/printings/{ox['id']}/", edit).status_code == 409
    ruling = api.post(f"/api/v1/cards/{ox['card']}/rulings/", {"text": "It moos."}).json()
    shown = api_for().get(f"/api/v1/cards/{ox['card']}/").json()
    assert shown["rulings"] == [ruling]
    assert shown["errata"] == [
        {
            "version": 2,
            "dated": "2024-05-01",
            "note": "Too cheap.",
            "differences": [{"column": "cost", "before": "2", "after": "3"}],
        }
    ]
    assert json.loads(api.get(f"{path}export.json").getvalue())["cards"][0]["cost"] == 3
    assert api.delete(f"/api/v1/rulings/{ruling['id']}/").status_code == 204
    assert api.delete(path).status_code == 204
    assert names() == []


def test_a_misspelt_cell_is_refused_and_not_dropped(core, editor):
    cells = {"name": "Ox", "type": "creature", "atack": "4"}
    answer = api_for(editor).post(f"/api/v1/sets/{core.pk}/cards/", {"cells": cells})
    assert answer.json()["detail"].startswith('A card has no "atack"')


def test_a_card_is_understood_without_being_stored(db, ana):
    cells = {"name": "Peek", "type": "spell", "text": "Draw a card."}
    answer = api_for(ana).post("/api/v1/cards/preview/", {"game": "mythrel", "cells": cells}).json()
    assert (answer["manual"], len(answer["understood"]), card("Peek")) == ("", 1, None)


def test_a_file_is_imported_with_a_mapping_or_refused_by_line(db, editor):
    api, text = api_for(editor), "name,type,Might\nOx,Unit,3"
    refused = send_file(api, text)
    assert (refused.status_code, refused.json()["errors"][0]["line"]) == (400, 2)
    assert send_file(api, text, columns="[1]").status_code == 400
    mapping = {"columns": '{"attack": "Might"}', "meanings": '{"type": {"unit": "creature"}}'}
    assert send_file(api, text, dry_run=True, **mapping).json()["added"] == 1
    assert not CardSet.objects.exists()
    assert send_file(api, text, **mapping).json()["applied"]
    assert card("Ox").attack == 3


def test_formats_are_made_changed_and_removed(core, editor):
    api = api_for(editor)
    made = api.post("/api/v1/formats/", {"game": "mythrel", "name": "Old School", "sets": ["core"]})
    assert (made.json()["key"], made.json()["sets"]) == ("old-school", ["CORE"])
    path = "/api/v1/formats/mythrel/old-school/"
    assert api.put(path, {"name": "Old", "limits": {"spark": 0}}).json()["limits"] == {"Spark": 0}
    api.delete(path)
    listed = api_for().get("/api/v1/formats/?game=mythrel").json()["results"]
    assert "old-school" not in [each["key"] for each in listed]


def test_a_player_changes_nothing(core, ana):
    api, printing = api_for(ana), in_set("Spark").printing.pk
    answers = [
        send_file(api, SHEET),
        api.post("/api/v1/sets/", {"game": "mythrel", "code": "X"}),
        api.put(f"/api/v1/sets/{core.pk}/", {"code": "X"}),
        api.delete(f"/api/v1/sets/{core.pk}/"),
        api.post(f"/api/v1/sets/{core.pk}/release/"),
        api.post("/api/v1/sets/samples/", {"game": "mythrel"}),
        api.post(f"/api/v1/sets/{core.pk}/cards/", {"cells": {}}),
        api.patch(f"/api/v1/printings/{printing}/", {"cells": {}}),
        api.delete(f"/api/v1/printings/{printing}/"),
        api.post(f"/api/v1/cards/{Card.objects.first().pk}/rulings/", {"text": "No."}),
        api.post("/api/v1/formats/", {"game": "mythrel", "name": "Mine"}),
        api.delete("/api/v1/formats/mythrel/casual/"),
    ]
    assert {answer.status_code for answer in answers} == {403}
