import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.core.judging import judge_record
from games.core.schema import BadCard
from games.mythrel.game import GAME

PAGE = (Path(__file__).parents[3] / "docs/games/mythrel.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"^\| `([A-Z].*\.)` \| (.*) \|$", PAGE, re.MULTILINE)
WORDS = sorted({word for text, _ in EXAMPLES for word in text.split()})


def card(text, kind=None, name="Test", **cells):
    kind = kind or ("creature" if text.startswith("On summon") else "spell")
    return GAME.schema.read({"name": name, "type": kind, "text": text, **cells})


def test_the_manuals_examples_are_understood_as_it_says():
    assert len(EXAMPLES) > 10
    assert [(text, " ".join(GAME.schema.explain(card(text)))) for text, _ in EXAMPLES] == EXAMPLES


def test_the_manuals_record_is_legal():
    hearing = judge_record(PAGE.split("```")[1], lambda game: game.samples.catalog)
    assert (hearing.refusal, hearing.state.outcome.winners) == (None, (0,))


@pytest.mark.parametrize(
    "text",
    [
        "deal 3 damage to any target",
        "DEAL  THREE DAMAGE\u00a0TO ANY TARGET.",
        "Deal 3 damage to any target. (A creature or a player.)",
    ],
)
def test_case_spacing_and_reminders_change_nothing(text):
    assert card(text).effects == card("Deal 3 damage to any target.").effects != ()


def test_a_card_may_speak_of_itself_by_name():
    by_name = card("On summon: Proud Elk gets +1/+0.", name="Proud Elk")
    assert by_name.effects == card("On summon: This creature gets +1/+0.").effects


@pytest.mark.parametrize(
    ("text", "kind", "why"),
    [
        ("Draw a card for each creature.", "spell", 'from "for each creature."'),
        ("Draw a card.", "creature", 'starts with "On summon:"'),
        ("Freeze it.", "spell", "before any target"),
        ("Freeze target creature. Poison target creature.", "spell", "one target"),
        ("Draw a card.", "equipment", "Equipment acts on"),
    ],
)
def test_other_text_makes_the_card_manual_and_says_why(text, kind, why):
    assert why in card(text, kind).manual


def test_a_bonus_in_both_columns_and_text_counts_once():
    both = card("Target creature gets +2/+0.", "equipment", attack="2")
    assert both.effects == card("", "equipment", attack="2").effects
    assert len(both.effects) == 1


@given(st.text(max_size=80) | st.lists(st.sampled_from(WORDS), max_size=12).map(" ".join))
def test_any_text_is_a_program_a_manual_card_or_a_clean_refusal(text):
    try:
        read = card(text)
    except BadCard:
        return
    assert bool(read.effects) != bool(read.manual) or not read.text
