from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from games.core.cards import CardData
from games.core.game import AnyGame
from hall.hooks import Hook


@dataclass(frozen=True)
class CardChange:
    card_id: int
    #: The normalized name.
    key: str
    before: CardData
    after: CardData
    dated: date
    #: A sentence or two for the owners of decks: what changed, and why.
    summary: str


#: Called for errata, and for real cards that replace samples. An import calls it only once.
card_changed: Hook[[AnyGame, Sequence[CardChange]], None] = Hook()
