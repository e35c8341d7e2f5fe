import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.core.decks import TOURNAMENT, ResolvedLine
from games.core.schema import BadCard
from games.myth.game import GAME
from tests.games.myth.test_play import KNOWN, scores, table

CARDS = GAME.samples.catalog
DECKS = {deck.name.split()[0]: list(deck.main) for deck in GAME.samples.decks}
MANUAL = Path(__file__).parents[3] / "docs" / "games" / "myth.md"
TEXTS = [card.text for card in CARDS.all() if card.text]


def card(text="", **cells):
    usual = {"pantheon": "Greek", "type": "attack", "character_class": "god", "score": "3"}
    return GAME.schema.read({"name": "Circe", **usual, "text": text, **cells}, KNOWN)


def judge(names):
    return GAME.deck_rules.judge(
        [ResolvedLine(n, 1, card=CARDS.find(n)) for n in names], TOURNAMENT
    )


def test_the_samples_are_four_legal_pantheons_with_no_manual_card():
    assert {judge(deck).side: judge(deck).verdict for deck in DECKS.values()} == dict.fromkeys(
        ("Biblical", "Egyptian", "Greek", "Norse"), "legal"
    )
    assert [each.name for each in CARDS.all() if each.manual] == []


@pytest.mark.parametrize(
    ("out", "added", "problems"),
    [
        ("Ajax", [], [("deck-size", None)]),
        ("Zeus", ["Ajax"], [("leader", None)]),
        ("Ajax", ["Zeus"], [("leader", "Zeus")]),
        ("Ajax", ["Thor"], [("faction-mix", "Thor")]),
        ("Zeus", ["Zues"], [("unknown-card", "Zues")]),
    ],
)
def test_a_pantheon_is_one_leader_and_24_of_its_own(out, added, problems):
    names = [name for name in DECKS["Greek"] if name != out] + added
    assert [(problem.rule, problem.card) for problem in judge(names).problems] == problems


def test_every_example_in_the_manual_is_understood():
    examples = re.findall(r"`([A-Z+][^`]+\.)`", MANUAL.read_text("utf-8"))
    assert len(examples) >= 10
    assert [text for text in examples if card(text).manual or not card(text).abilities] == []


@pytest.mark.parametrize(
    "text",
    [
        "Each hero gets +1.",
        "Draw a card.",
        "A random human gets +1.",
        "Double the defense of one card in play.",
        "Each human in play gets",
    ],
)
def test_text_outside_the_grammar_makes_a_manual_card(text):
    made = card(text)
    assert (bool(made.manual), made.abilities, made.score) == (True, (), 3)


def test_the_rulebooks_leaders_keep_their_ability_however_it_is_worded():
    cells = {"type": "leader", "score": "", "character_class": ""}
    assert card("Lightning, unchained!", name="Zeus", **cells).power == "sacrifice"
    assert card("Lightning, unchained!", name="Hera", **cells).manual
    assert not card("Lightning, unchained!", name="Zeus", **cells).manual
    assert card(name="Hera", **cells).power == "sacrifice"
    assert card("Double the defense of one card in play.", name="Zeus", **cells).power == "double"


@pytest.mark.parametrize(
    ("cells", "column"),
    [({"score": ""}, "score"), ({"type": "leader"}, "score"), ({"pantheon": "Aztec"}, "pantheon")],
)
def test_a_card_that_makes_no_sense_names_its_column(cells, column):
    with pytest.raises(BadCard) as caught:
        card(**cells)
    assert list(caught.value.problems) == [column]


WORDS = sorted({word for text in TEXTS for word in text.split()})


@given(st.text(max_size=60) | st.lists(st.sampled_from(WORDS), max_size=9).map(" ".join))
def test_a_card_with_any_text_can_be_placed(text):
    made = card(text)
    game = table("Circe", "Draugr", cards=[made])
    assert made.abilities or scores(game) == [(3, 0), (3, 0)]
