"""Suggests names for an archetype that nobody has named."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import combinations, count

from games.core.schema import MAX_NAME_LENGTH
from metagame.grouping import Cards
from tournaments.results.labels import label_key

#: Cards' names may hold commas and "and".
JOINER = " / "
_CARDS_TRIED = 6


def mean_copies(lists: Sequence[Cards]) -> dict[str, float]:
    total = Counter[str]()
    for cards in lists:
        total.update(cards)
    return {key: copies / len(lists) for key, copies in total.items()}


def usual_keys(lists: Sequence[Cards]) -> list[str]:
    """Return the cards that at least half of the lists hold."""
    held = Counter(key for cards in lists for key in cards)
    return [key for key, times in held.items() if 2 * times >= len(lists)]


def players_name(named: Iterable[tuple[int, str]]) -> str:
    """Return what at least half of the players, and at least two, call their lists. Else ""."""
    players, spellings = defaultdict(set), dict[str, str]()
    for player, name in named:
        players[label_key(name)].add(player)
        spellings.setdefault(label_key(name), name)
    needed = max(2, len(set().union(*players.values())) / 2)
    agreed = [key for key in players if key and len(players[key]) >= needed]
    return spellings[max(agreed, key=lambda key: len(players[key]))] if agreed else ""


def still_fits(name: str, lists: Sequence[Cards], spellings: Mapping[str, str]) -> bool:
    """Return whether a name is made of cards that the lists usually hold."""
    return set(name.split(JOINER)) <= {spellings[key] for key in usual_keys(lists)}


def card_names(
    lists: Sequence[Cards],
    elsewhere: Mapping[str, float],
    spellings: Mapping[str, str],
    leaders: Collection[str] = (),
) -> Iterator[str]:
    """Yield names of two cards each without end, the best first.

    The best cards are `leaders`, and then those that the lists play most above `elsewhere`.
    """
    own = mean_copies(lists)
    ranked = sorted(
        usual_keys(lists) or own,
        key=lambda key: (key not in leaders, elsewhere.get(key, 0) - own[key]),
    )
    best = [spellings[key] for key in ranked[:_CARDS_TRIED]]
    yield from (JOINER.join(pair)[:MAX_NAME_LENGTH] for pair in combinations(best, 2))
    yield from numbered(JOINER.join(best[:2]) or "No cards")


def numbered(name: str) -> Iterator[str]:
    yield name[:MAX_NAME_LENGTH]
    yield from (f"{name[: MAX_NAME_LENGTH - 8]} {number}" for number in count(2))
