"""The primitives in which every game's history is stored.

Folding them calls no rule, so a stored game replays the same after any change to the rules. They
are a storage format: an event may gain a last field with a default. Any other change raises
EVENTS_VERSION, and needs a migration.

An audience is a set of seats as bits. Positions and values are public; the secrets are the faces
of cards, the lists that they are drawn from, chance, and a paused resolution. Events never leave
the server: a seat gets a view (`views.py`).
"""

from typing import Any, Generic, Literal, TypeAlias

from msgspec import Struct

from games.core.cards import CardT
from games.core.effect_state import LastingChange, OngoingRule, Paused
from games.core.messages import Message

EVENTS_VERSION = 2

EVERYONE = -1
NOBODY = 0
#: The `seat` of a zone that belongs to no one, and the `owner` of a card in it.
SHARED = -1


def seat_audience(seat: int) -> int:
    """The audience of one seat."""
    return 1 << seat


class _Event(Struct, array_like=True, gc=False):
    pass


class CardDefined(_Event, Generic[CardT], tag="define"):
    """A card's version is pinned for the rest of the game."""

    card: CardT


class ZoneOpened(_Event, tag="zone"):
    name: str
    seat: int
    audience: int
    stock: int | None
    pool: tuple[str, ...] | None


class CardDrawn(_Event, tag="draw"):
    """A card leaves a zone's stock and becomes a piece. `face` is empty while nobody has said."""

    source: int
    zone: int
    face: str
    audience: int


class CardCreated(_Event, tag="create"):
    """A token or a copy, which comes from no deck."""

    zone: int
    face: str


class CardRemoved(_Event, tag="remove"):
    piece: int


class CardShuffledIn(_Event, tag="return"):
    """A piece goes into a zone's stock, and nobody knows any more where it is."""

    piece: int
    zone: int


class CardMoved(_Event, tag="move"):
    """A piece begins a new stay at the end of a zone, as the printed card and no more."""

    piece: int
    zone: int


class CardStacked(_Event, tag="stack"):
    """A piece in a deck goes to its very top, or to its very bottom."""

    piece: int
    on_top: bool


class ControlChanged(_Event, tag="control"):
    """A piece goes to another seat's zone, and keeps all that it has."""

    piece: int
    zone: int


class CardTransformed(_Event, tag="transform"):
    """A piece has another face until it moves, and loses its values and changes."""

    piece: int
    face: str


class CardRevealed(_Event, tag="show"):
    """From now on exactly `audience` knows the piece's face."""

    piece: int
    face: str
    audience: int


class ValuesSet(_Event, tag="set"):
    scope: Literal["game", "seat", "piece"]
    id: int
    values: Any


class ChangesSet(_Event, tag="changes"):
    """All the lasting changes of a seat or a piece, the oldest first."""

    scope: Literal["seat", "piece"]
    id: int
    changes: tuple[LastingChange, ...]


class OngoingSet(_Event, tag="ongoing"):
    rules: tuple[OngoingRule, ...]


class PausedSet(_Event, tag="paused"):
    paused: Paused | None


class OccurrenceNoted(_Event, tag="happened"):
    """Something that a card's text may count later. A death is kept, and the rest for its turn."""

    what: str
    turn: int
    seat: int
    face: str = ""


class DiceRolled(_Event, tag="roll"):
    sides: int
    outcome: int


class GameEnded(_Event, tag="end"):
    winners: tuple[int, ...]
    #: The seats that share first place when nobody wins.
    tied: tuple[int, ...]
    #: As `messages.ending` reads them.
    why: tuple[Message, ...]


GameEvent: TypeAlias = (
    CardDefined[CardT]
    | ZoneOpened
    | CardDrawn
    | CardCreated
    | CardRemoved
    | CardShuffledIn
    | CardMoved
    | CardStacked
    | ControlChanged
    | CardTransformed
    | CardRevealed
    | ValuesSet
    | ChangesSet
    | OngoingSet
    | PausedSet
    | OccurrenceNoted
    | DiceRolled
    | Message
    | GameEnded
)
