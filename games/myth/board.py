"""MYTH's zones, types and scores, as the card language needs them."""

from typing import Final

from games.core.language.board import Board, CardStats, Piece
from games.core.language.phrases import Location, Stat
from games.myth.cards import ATTACK, DEFENSE, HYBRID
from games.myth.position import STARTING_HEALTH
from games.myth.words import LANGUAGE

#: A kind is the set of totals that a card adds to, as bits, so a hybrid is both other kinds.
KINDS: Final = {ATTACK: 1, DEFENSE: 2, HYBRID: 3}
SWAPPED_KINDS: Final = {**KINDS, ATTACK: 2, DEFENSE: 1}
BOTH: Final = KINDS[HYBRID]


class MythBoard(Board):
    language = LANGUAGE
    zones = {
        Location.PLAY: "holder",
        Location.HAND: "hand",
        Location.DECK: "deck",
        Location.GRAVEYARD: "discard",
    }
    life = "health"
    starting_life = STARTING_HEALTH

    def __init__(self) -> None:
        super().__init__()
        #: What the cards in holders count as, at the present step of scoring.
        self.kinds: dict[Piece, int] = {}

    def is_type(self, piece: Piece, type: str) -> bool:
        kind = self.kinds.get(piece) or KINDS.get(piece.card.type, 0)
        return type in KINDS and not KINDS[type] & ~kind

    def number(self, piece: Piece, stat: Stat, worked: CardStats | None) -> int:
        """Return the printed score, so that no bonus depends on another or on the cards' order."""
        return piece.card.score or 0


#: For cards outside the holders, which count as printed.
AS_PRINTED: Final = MythBoard()
