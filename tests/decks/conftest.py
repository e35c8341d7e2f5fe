from pathlib import Path

import pytest

from decks.services.decks import create_deck
from games.registry import get_game
from tests.fixtures.running import run_command

EXAMPLES = Path(__file__).parent / "examples"
LEGAL = (EXAMPLES / "mythrel-legal.txt").read_text(encoding="utf-8")


@pytest.fixture
def mythrel(samples):
    return samples("mythrel")


@pytest.fixture
def battlegrounds(samples):
    return samples("battlegrounds")


@pytest.fixture
def load_cards(db, tmp_path):
    """`load_cards(sheet, "EX2")` imports a Mythrel set, and gives the game."""

    def load(sheet, code):
        path = tmp_path / "cards.csv"
        path.write_text(sheet, encoding="utf-8")
        ran = run_command("cards_import", path, "--game", "mythrel", "--set", code)
        assert ran.exit == 0, ran.err
        return get_game("mythrel")

    return load


@pytest.fixture
def examples(load_cards):
    """Mythrel, with the example cards as the set EX1."""
    return load_cards((EXAMPLES / "mythrel-cards.csv").read_text(encoding="utf-8"), "EX1")


@pytest.fixture
def deck(examples, ana):
    """Ana's private, legal deck, saved once."""
    return create_deck(examples, "Weekend aggro", LEGAL, by=ana).deck
