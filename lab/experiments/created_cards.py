"""Finds the cards that are in no deck, but that other cards can create during a game."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from random import Random

from files.names import normalize_name
from games.core.cards import CardData
from games.core.language.cards import TextCard
from games.core.language.phrases import Location, Selector
from games.core.language.program import CardNamed
from games.core.language.traversal import walk

#: Workers decode the plan for every batch, so a large card pool is sampled.
MAX_RANDOM_CARDS = 1_000


def with_created_cards(
    cards: Iterable[CardData],
    find: Callable[[str], CardData | None],
    every: Callable[[], Sequence[CardData]],
    seed: str,
) -> list[CardData]:
    """Return these cards and all that they can name or create, recursively, sorted by name."""
    found = {normalize_name(card.name): card for card in cards}
    waiting, lent = list(found.values()), set[bool]()
    for card in waiting:
        more = [find(part.name) for part in _parts(card) if isinstance(part, CardNamed)]
        # A real card makes real cards, and a sample makes samples.
        if card.sample not in lent and _makes_any_card(card):
            lent.add(card.sample)
            pool = [each for each in every() if each.sample == card.sample and not each.manual]
            more += Random(f"{seed}/extras").sample(pool, min(len(pool), MAX_RANDOM_CARDS))
        for extra in filter(None, more):
            if normalize_name(extra.name) not in found:
                found[normalize_name(extra.name)] = extra
                waiting.append(extra)
    return sorted(found.values(), key=lambda card: card.name)


def _makes_any_card(card: CardData) -> bool:
    return any(isinstance(p, Selector) and p.place is Location.COLLECTION for p in _parts(card))


def _parts(card: CardData) -> Iterator[object]:
    return walk(card.abilities if isinstance(card, TextCard) else ())
