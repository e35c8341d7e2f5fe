"""A deck names its manual cards, and is legal all the same."""

import json

from tests.fixtures.manual_cards import make_manual, sample_deck
from tests.fixtures.people import api_for
from tests.fixtures.running import run_command


def test_the_api_and_the_command_name_them(samples, ana, tmp_path):
    game = samples("mythrel")
    deck, name = sample_deck(game, ana)
    api, text = api_for(ana), game.samples.decks[0].text
    assert api.get(f"/api/v1/decks/{deck.deck_id}/").json()["manual"] == []
    make_manual(game, name)
    (path := tmp_path / "deck.txt").write_text(text)
    answers = [
        api.get(f"/api/v1/decks/{deck.deck_id}/").json(),
        api.post("/api/v1/decks/check/", {"game": "mythrel", "text": text}).json(),
        json.loads(run_command("deck_check", path, "--game", "mythrel", "--json").out),
    ]
    assert [(each["verdict"], each["manual"]) for each in answers] == [("legal", [name])] * 3
    assert f"the manual card {name}" in run_command("deck_check", path, "--game", "mythrel").out
