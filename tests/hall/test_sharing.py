from time import sleep

import pytest

from hall.sharing import forget_what_is_shared, shared
from tests.fixtures.running import at_once


def test_a_value_is_kept_while_its_version_will_do():
    def ask(key, oldest, latest):
        return shared((key,), range(oldest, latest + 1), lambda: f"{key} at {latest}")

    asked = [ask("a", 1, 1), ask("a", 1, 2), ask("b", 1, 2), ask("a", 2, 3), ask("a", 1, 2)]
    assert asked == ["a at 1", "a at 1", "b at 2", "a at 3", "a at 2"]
    forget_what_is_shared()
    assert ask("a", 1, 4) == "a at 4"


@pytest.mark.django_db
def test_those_who_ask_at_once_wait_for_one_to_work_it_out():
    worked = []

    def work_out():
        worked.append(sleep(0.05))
        return "standings"

    assert at_once(*[lambda: shared(("list",), range(1), work_out)] * 3) == ["standings"] * 3
    assert len(worked) == 1
