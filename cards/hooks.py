from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from games.core.cards import CardData
from games.core.game import AnyGame
from hall.hooks import Hook


@dataclass(frozen=True)
class CardChange:
    card_id: int
    #: The folded name.
    key: str
    before: CardData
    after: CardData
    dated: date
    #: A sentence or two for the owners of decks: what changed, and why.
    summary: str


#: Errata, and real cards that took the place of samples. One import calls it once, with them all.
card_changed: Hook[[AnyGame, Sequence[CardChange]], None] = Hook()
