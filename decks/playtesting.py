"""Judges a list that holds a draft set's cards. The list is never saved, so it shows nowhere."""

from cards.playtesting import DraftCatalog
from decks.judging import list_vocabulary
from decks.lists.lines import DeckLine, DeckList, clean_line, merge_lines
from decks.lists.reading import read_list
from decks.overview import DeckOverview
from games.core.game import AnyGame

#: A list travels in its page's address, which a web server keeps short.
MAX_LIST_LENGTH = 4000


def try_list(
    game: AnyGame, cards: DraftCatalog, text: str, *, add: str = ""
) -> tuple[DeckList, DeckOverview]:
    """Read a list, which may be blank, with one more copy of the draft's card `add`."""
    deck = read_list(text, list_vocabulary(game, cards)) if text.strip() else DeckList()
    if added := cards.get(add):
        lines = merge_lines([*deck.lines, clean_line(DeckLine(added.name))])
        deck = DeckList(deck.name, lines, deck.notes)
    return deck, DeckOverview(game, deck.lines, cards.format, cards)
