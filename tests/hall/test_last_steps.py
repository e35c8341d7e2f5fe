from functools import partial

import pytest
from django.db import transaction

from hall.last_steps import atomic_with_last_steps, do_last

pytestmark = pytest.mark.django_db


def test_steps_wait_for_the_outermost_block_and_keep_their_order():
    taken = []
    with atomic_with_last_steps():
        with atomic_with_last_steps():
            for order, name in [(2, "late"), (1, "first"), (1, "second")]:
                do_last(partial(taken.append, name), order=order)
        assert taken == []
    do_last(partial(taken.append, "at once"), order=0)
    assert taken == ["first", "second", "late", "at once"]


def test_a_block_that_is_rolled_back_takes_no_step():
    taken = []
    with atomic_with_last_steps():
        do_last(partial(taken.append, "undone"), order=1)
        transaction.set_rollback(True)
    assert taken == []
