"""The order of a deck: fixed cards at the top and the bottom, and shuffled cards between.

A card with a fixed place may still be secret. Its audience says who has seen it.
"""

from collections.abc import Container
from typing import Any

from games.core.pieces import Piece, Zone
from games.core.state import State


def top_cards(state: State[Any], deck: Zone[Any], count: int) -> list[Piece[Any]]:
    """Return up to `count` cards from the top, in order, and fix their places in the deck."""
    top = [piece for piece in deck.pieces if not piece.at_bottom]
    while len(top) < count and deck.stock != 0:
        top.append(state.draw(deck, deck))
    return [*top, *(piece for piece in deck.pieces if piece.at_bottom)][:count]


def draw_top(state: State[Any], deck: Zone[Any], to: Zone[Any]) -> Piece[Any]:
    """Move the top card to a zone. The caller must check that the deck is not empty."""
    (piece,) = top_cards(state, deck, 1)
    state.move(piece, to)
    return piece


def shuffle(state: State[Any], deck: Zone[Any], spared: Container[Piece[Any]] = ()) -> None:
    for piece in [piece for piece in deck.pieces if piece not in spared]:
        state.shuffle_into(piece, deck)
