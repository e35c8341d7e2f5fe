"""What a rulebook says of a named card survives an import or an edit that is silent on it."""

import json

import pytest

from accounts.actors import SYSTEM
from cards.models import Card, CardPool
from cards.services.editing import save_card
from cards.services.samples import install_samples
from decks.judging import judge_version
from decks.models import Notice
from decks.services.decks import create_deck
from games.core.definitions import read_definition
from games.registry import all_games, get_game
from tests.cards.making import MYTHREL, bring, card, counts, in_set, rows_of
from tests.cards.test_api import send_file
from tests.fixtures.people import api_for
from tests.fixtures.running import run_command

SILENT = """\
name,type,rarity,cost,attack,defense,text
Elysia’s drake,creature,,5,4,4,
Within Reason,spell,rare,3,,,Draw a card.
Eye of Protection,equipment,-,3,1,1,
"""
DRAKE = "Elysia’s drake"


def test_the_five_published_rulebooks_name_cards():
    naming = {game.key for game in all_games() if game.named_cards}
    assert naming >= {"mythrel", "battlegrounds", "myth", "challenge", "mon"}


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.key)
def test_every_fact_is_a_cell_that_the_sample_of_that_name_agrees_with(game):
    samples = {
        c.name: game.schema.write(c) | {"rarity": p.rarity} for c, p in game.samples.printings
    }
    for name, facts in game.named_cards.items():
        assert facts.keys() <= samples[name].keys()
        assert all(samples[name][key] == cell for key, cell in facts.items() if key != "text"), name


def test_a_deck_is_judged_by_the_rulebooks_limits(db, ana):
    bring(SILENT)
    deck = create_deck(
        MYTHREL, "D", "2 Elysia's Drake\n3 Within Reason\n2 Eye of Protection", by=ana
    )
    broken = {(p.rule, p.card) for p in judge_version(deck).problems if p.rule != "deck-size"}
    assert broken == {("copy-limit", "Within Reason"), ("rarity-limit", "Eye of Protection")}
    assert counts(bring(SILENT)) == (0, 0, 3)


@pytest.mark.parametrize(
    ("key", "sheet", "name", "expected"),
    [
        (
            "mythrel",
            "name\nEye of Protection",
            "Eye of Protection",
            {"type": "equipment", "cost": "0", "text": ""},
        ),
        (
            "battlegrounds",
            "name,type\nLilith,",
            "Lilith",
            {"type": "avatar", "faction": "Factionless", "text": ""},
        ),
        ("myth", "name\nOdin", "Odin", {"pantheon": "Norse", "type": "leader"}),
        (
            "myth",
            "name,pantheon\nSpartan Infantry,Greek",
            "Spartan Infantry",
            {"type": "attack", "character_class": "human", "score": "1"},
        ),
        (
            "mon",
            "name,sword,shield,candle,humour,die\nLonar,1,2,,3,4",
            "Lonar",
            {"candle": "8", "sword": "1"},
        ),
        ("challenge", "name,rank\nImp,", "Imp", {"rank": "Imp"}),
    ],
)
def test_a_blank_takes_the_rulebooks_fact_and_nothing_of_the_sample(
    samples, key, sheet, name, expected
):
    samples(key)
    assert counts(bring(sheet, game=key)) == (1, 0, 0)
    assert expected.items() <= get_game(key).schema.write(card(name, key)).items()


@pytest.mark.parametrize("name", ["Apollo", "Artemis", "Leonidas", "Prometheus"])
def test_an_ability_that_the_rulebook_describes_is_filled_in_and_understood(db, name):
    bring(f"name,pantheon,type,class,score\n{name},Greek,attack,god,3", game="myth")
    stored = card(name, "myth")
    assert stored.text
    assert not stored.manual


def test_a_cell_that_says_otherwise_wins_and_outlasts_silence_and_upgrades(db):
    install_samples(MYTHREL)
    assert bring(f"name,type,rarity,limit\n{DRAKE},creature,common,3").from_rulebook == []
    assert bring(f"name,cost\n{DRAKE},6").from_rulebook == []
    CardPool.objects.update(installed=CardPool.objects.get(game="mythrel").installed[:-1])
    install_samples(MYTHREL)
    assert (card(DRAKE).limit, card(DRAKE).cost, in_set(DRAKE).printing.rarity) == (3, 6, "common")


def test_a_fact_that_the_rest_of_the_card_rules_out_is_left_out(db):
    assert counts(bring("name,pantheon,type\nSpartan Infantry,Greek,leader", game="myth"))[0] == 1


def test_the_command_and_the_api_say_what_they_filled_in(db, tmp_path, editor):
    (path := tmp_path / "cards.csv").write_text(SILENT, encoding="utf-8")
    command = ("cards_import", path, "--game", "mythrel", "--set", "CORE", "--dry-run")
    assert 'From the rulebook: Within Reason, limit "2".' in run_command(*command).out
    facts = json.loads(run_command(*command, "--json").out)["from_rulebook"]
    assert [tuple(fact.values()) for fact in facts] == [
        (2, DRAKE, "rarity", "mythical"),
        (2, DRAKE, "limit", "2"),
        (3, "Within Reason", "limit", "2"),
        (4, "Eye of Protection", "rarity", "mythical"),
    ]
    assert send_file(api_for(editor), SILENT).json()["from_rulebook"] == facts


def test_one_card_that_is_saved_or_previewed_gets_its_facts(core, editor):
    cells = {"name": "Within Reason", "type": "spell"}
    asked = {"game": "mythrel", "cells": cells}
    shown = api_for(editor).post("/api/v1/cards/preview/", asked).json()
    assert (shown["values"]["limit"], shown["from_rulebook"]) == (2, {"limit": "2"})
    save_card(core.pk, cells, by=SYSTEM)
    assert card("Within Reason").limit == 2


def test_a_card_in_a_match_record_is_only_what_its_line_says():
    assert read_definition(MYTHREL.schema, "Within Reason", "type=spell", None).limit is None


def test_an_upgrade_repairs_what_was_imported_without_the_facts(db, ana, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr("cards.importing.rows.rulebook_cells_for", lambda game, cells: {})
        bring(SILENT)
        bring(SILENT, "NEXT", draft=True)
    deck = create_deck(MYTHREL, "D", "2 Elysia's Drake", by=ana)
    assert (card(DRAKE).limit, in_set(DRAKE).printing.rarity) == (None, "common")
    CardPool.objects.update(installed="0" * 64)
    install_samples(MYTHREL)
    for code in ("CORE", "NEXT"):
        assert {row["name"]: (row["rarity"], row["limit"]) for row in rows_of(code)} == {
            DRAKE: ("mythical", "2"),
            "Within Reason": ("rare", "2"),
            "Eye of Protection": ("mythical", ""),
        }
    assert card(DRAKE, as_of=deck.created_at).limit is None
    assert Card.objects.get(name=DRAKE).listed
    assert "The rulebook says so" in Notice.objects.get(deck=deck.deck).text
