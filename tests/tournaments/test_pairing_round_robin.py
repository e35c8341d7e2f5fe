from collections import Counter
from itertools import combinations

import pytest

from tournaments.pairing import round_robin


@pytest.mark.parametrize("size", range(2, 14))
def test_everyone_meets_everyone_once_and_goes_first_half_the_time(size):
    entries = list(range(10, 10 + size))
    rounds = round_robin(entries)
    assert len(rounds) == size - 1 + size % 2
    assert all(sorted(entry for table in r for entry in table) == entries for r in rounds)
    tables = [table for r in rounds for table in r if len(table) == 2]
    assert sorted(tuple(sorted(table)) for table in tables) == list(combinations(entries, 2))
    firsts = Counter(first for first, _ in tables)
    assert {firsts[entry] for entry in entries} <= {(size - 1) // 2, size // 2}


def test_one_entry_has_no_rounds():
    assert round_robin([1]) == []
