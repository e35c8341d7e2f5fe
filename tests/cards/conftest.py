import pytest

from tests.cards.making import SHEET, bring, set_of


@pytest.fixture(autouse=True)
def uploads(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "uploads"
    return settings.MEDIA_ROOT


@pytest.fixture
def core(db):
    """The released set CORE, of six Mythrel cards."""
    bring(SHEET)
    return set_of()
