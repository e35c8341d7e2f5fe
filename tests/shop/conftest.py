import pytest

from accounts.actors import SYSTEM
from shop.services import change_brand, publish_brand


@pytest.fixture(autouse=True)
def uploads(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "uploads"


@pytest.fixture
def brand(db):
    """`brand(name="The Keep")` sets the shop's face, as if the change had been committed."""

    def change(**parts):
        changed = change_brand(**parts, by=SYSTEM)
        publish_brand()
        return changed

    return change
