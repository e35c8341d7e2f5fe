from functools import partial

import pytest

from tests.fixtures.running import at_once
from tests.metagame.conftest import finish, table

pytestmark = [pytest.mark.postgres, pytest.mark.django_db(transaction=True)]


def test_events_that_finish_at_the_same_moment_share_their_new_archetypes(played):
    days = [played() for _ in range(3)]
    assert at_once(*(partial(finish, day) for day in days)) == days
    assert table() == {"Ember Rush": (6, 6, 0, 0), "Fen Court": (6, 0, 6, 0)}
