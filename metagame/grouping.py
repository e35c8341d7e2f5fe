"""Groups deck lists by the cards that they share. A list that has a group never leaves it."""

import json
from collections.abc import Iterable, Mapping, Sequence
from hashlib import sha256
from itertools import count

#: The copies of each card in a main deck, by normalized name.
Cards = Mapping[str, int]

#: A list joins a group if it shares this much, on average, with the group's nearest lists.
LEAST_SHARED = 0.6
#: With only one, a chain of small changes would join unlike decks. With all, a group that an
#: editor has merged from two would take no new list.
NEAREST = 3
#: A group is known by this many of its latest lists, so it follows a deck that is tuned over time.
REMEMBERED = 24


def fingerprint(cards: Cards) -> str:
    return sha256(json.dumps(sorted(cards.items())).encode()).hexdigest()


def assign(lists: Iterable[Cards], groups: Mapping[int, Sequence[Cards]]) -> list[int]:
    """Return each list's group: a key of `groups`, or -1, -2 and so on for new ones.

    `groups` has the lists of each, the latest last. Of groups that fit equally, the first is taken.
    """
    bits: dict[tuple[str, int], int] = {}

    def as_bits(cards: Cards) -> int:
        copies = ((name, copy) for name, number in cards.items() for copy in range(number))
        return sum(1 << bits.setdefault(copy, len(bits)) for copy in copies)

    known = {key: list(map(as_bits, members)) for key, members in groups.items()}
    new_keys, found = count(-1, -1), []
    for deck in map(as_bits, lists):
        likeness = {key: _likeness(deck, members) for key, members in known.items()}
        best = max(likeness, key=likeness.__getitem__, default=None)
        if best is None or likeness[best] < LEAST_SHARED:
            best = next(new_keys)
        known[best] = [*known.get(best, ()), deck][-REMEMBERED:]
        found.append(best)
    return found


def _likeness(deck: int, members: Sequence[int]) -> float:
    size = deck.bit_count() or 1
    shares = [(deck & other).bit_count() / max(size, other.bit_count()) for other in members]
    nearest = sorted(shares)[-NEAREST:]
    # Rounded, so that three shares of exactly the limit do not add up to just under it.
    return round(sum(nearest) / len(nearest), 9)
