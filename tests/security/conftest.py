import pytest

from shop.services import publish_brand
from tests.security.calling import Caller, undone
from tests.security.world import World


@pytest.fixture(scope="package")
def _caller(django_db_setup, django_db_blocker):
    """The world is built once, in a transaction that ends with this package's last test."""
    building = undone()
    with django_db_blocker.unblock():
        building.__enter__()
    try:
        with django_db_blocker.unblock():
            built = Caller(World())
        yield built
    finally:
        with django_db_blocker.unblock():
            building.__exit__(None, None, None)


@pytest.fixture
def caller(_caller, db, settings):
    settings.SENDS_EMAIL = True
    publish_brand()
    return _caller


@pytest.fixture
def world(caller):
    return caller.world
