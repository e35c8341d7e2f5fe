"""The cards of a list whose text is left to the players."""

from collections.abc import Iterable, Sequence
from typing import Any

from cards.selectors import Entry, StoredCatalog
from decks.lists.lines import Line
from games.core.game import AnyGame

MOST_NAMED = 8
WHY_NOT_RATED = "An opponent could refuse what a manual card does."


def manual_cards(lines: Iterable[Line], cards: StoredCatalog[Any]) -> list[Entry[Any]]:
    """By name, the sideboard's included."""
    entries = cards.lookup(line.name for line in lines)
    return [entries[key] for key in sorted(entries) if entries[key].card.manual]


def shared_manual_cards(game: AnyGame, cards: StoredCatalog[Any]) -> list[Entry[Any]]:
    """In a game whose seats all draw from one deck, those of that deck."""
    names = game.shared_deck(cards, *game.complete_table(None, {})) or ()
    return manual_cards((Line(name, 1) for name in names), cards)


def manual_in_words(entries: Sequence[Entry[Any]]) -> str:
    """As in "the manual card Dusk Bell". Names may hold commas, so semicolons part them."""
    names = "; ".join(entry.name for entry in entries[:MOST_NAMED])
    more = f" and {len(entries) - MOST_NAMED} more" if len(entries) > MOST_NAMED else ""
    return f"the manual card{'s' * (len(entries) > 1)} {names}{more}"
