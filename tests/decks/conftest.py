from pathlib import Path

import pytest

from decks.services.decks import create_deck

EXAMPLES = Path(__file__).parent / "examples"


@pytest.fixture
def mythrel(samples):
    return samples("mythrel")


@pytest.fixture
def battlegrounds(samples):
    return samples("battlegrounds")


@pytest.fixture
def deck(mythrel, ana):
    """Ana's private, legal deck, saved once."""
    return create_deck(mythrel, "", mythrel.samples.decks[0].text, by=ana).deck
