"""How much each card is played in public main decks, and how those decks do."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Max, Sum

from cards.selectors import catalog
from files.names import normalize_name
from games.core.game import AnyGame
from metagame.counting import Record
from metagame.models import Archetype, CardTally, Play
from metagame.selectors.scope import SUMS, Scope
from metagame.selectors.variants import main_deck

#: An archetype's usual cards are those of this many of its latest lists.
LATEST_LISTS = 100


@dataclass(frozen=True)
class CardRow:
    name: str
    decks: int
    #: Of the public lists.
    share: float
    #: In a deck that holds it, on average.
    copies: float
    record: Record | None = None


def card_rows(scope: Scope, name: str = "") -> list[CardRow]:
    """Return the cards that are in the most decks first, or only the card of this name."""
    tallies = CardTally.objects.filter(tally__in=scope.tallies)
    tallies = tallies.filter(key=normalize_name(name)) if name else tallies
    sums = tallies.values_list("key").annotate(
        spelled=Max("name"), lists=Sum("decks"), all_copies=Sum("copies"), **SUMS
    )
    rows = [
        CardRow(spelled, n, n / max(n, scope.coverage.lists), copies / n, Record(*results))
        for _, spelled, n, copies, *results in sums
    ]
    return sorted(rows, key=_most_played)


def usual_cards(scope: Scope, archetype: Archetype) -> list[CardRow]:
    plays = Play.objects.filter(
        tally__in=scope.tallies, variant__archetype=archetype, registration__isnull=False
    )
    latest = plays.order_by("-tally__event__starts_at", "-pk").values("pk")[:LATEST_LISTS]
    lists = Play.objects.filter(pk__in=latest).values_list("registration__version__lines")
    decks = [main_deck(lines) for (lines,) in lists]
    copies, names = defaultdict(list), dict[str, str]()
    for deck in decks:
        names |= deck.names
        for key, count in deck.copies.items():
            copies[key].append(count)
    rows = [
        CardRow(names[key], len(counts), len(counts) / len(decks), sum(counts) / len(counts))
        for key, counts in copies.items()
    ]
    return sorted(rows, key=_most_played)


def with_addresses(game: AnyGame, rows: Sequence[CardRow]) -> list[tuple[CardRow, str]]:
    """Pair each row with its card's page, or with "" if the hall has no such card."""
    known = catalog(game).lookup(row.name for row in rows)
    urls = {key: entry.url for key, entry in known.items()}
    return [(row, urls.get(normalize_name(row.name), "")) for row in rows]


def _most_played(row: CardRow) -> tuple[int, float, str]:
    return -row.decks, -row.copies, normalize_name(row.name)
