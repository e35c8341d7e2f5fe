"""A deck's order: a top and a bottom that are settled, and shuffled cards between them.

A card's place being settled does not make it known. Who has seen it is its audience.
"""

from typing import Any

from games.core.pieces import Piece, Zone
from games.core.state import State


def top_cards(state: State[Any], deck: Zone[Any], count: int) -> list[Piece[Any]]:
    """The top cards in order, or all if there are fewer. Their places are settled from now on."""
    top = [piece for piece in deck.pieces if not piece.at_bottom]
    while len(top) < count and deck.stock != 0:
        top.append(state.draw(deck, deck))
    return [*top, *(piece for piece in deck.pieces if piece.at_bottom)][:count]


def draw_top(state: State[Any], deck: Zone[Any], to: Zone[Any]) -> Piece[Any]:
    """The caller has seen to it that there is a card."""
    if not deck.pieces:
        return state.draw(deck, to)
    (piece,) = top_cards(state, deck, 1)
    state.move(piece, to)
    return piece


def put_in_deck(state: State[Any], piece: Piece[Any], deck: Zone[Any], *, on_top: bool) -> None:
    """Whoever could see the card still knows where it is."""
    if piece.zone is not deck:
        state.move(piece, deck)
    state.stack(piece, on_top)


def shuffle(state: State[Any], deck: Zone[Any]) -> None:
    for piece in list(deck.pieces):
        state.shuffle_into(piece, deck)
