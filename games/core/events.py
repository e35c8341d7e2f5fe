"""The primitives in which every game's history is stored.

Folding them calls no rule, so a stored game replays the same after any change to the rules. They
are a storage format: an event may gain a last field with a default, and nothing else may change.

An audience is a set of seats as bits. Positions and values are public; the only secrets are the
faces of cards, the lists that they are drawn from, and chance. Events never leave the server: a
seat gets a view (`views.py`).
"""

from typing import Any, Generic, Literal, TypeAlias

from msgspec import Struct

from games.core.cards import CardT

EVENTS_VERSION = 1

EVERYONE = -1
NOBODY = 0
#: The `seat` of a zone that belongs to no one, and the `owner` of a card in it.
SHARED = -1


def only(seat: int) -> int:
    """The audience of one seat."""
    return 1 << seat


class _Event(Struct, array_like=True, gc=False):
    pass


class Defined(_Event, Generic[CardT], tag="define"):
    """A card's version is pinned for the rest of the game."""

    card: CardT


class Opened(_Event, tag="zone"):
    name: str
    seat: int
    audience: int
    stock: int | None
    pool: tuple[str, ...] | None


class Drawn(_Event, tag="draw"):
    """A card leaves a zone's stock and becomes a piece. `face` is empty while nobody has said."""

    source: int
    zone: int
    face: str
    audience: int


class Returned(_Event, tag="return"):
    """A piece is shuffled into a zone's stock, and nobody knows any more where it is."""

    piece: int
    zone: int


class Moved(_Event, tag="move"):
    """A piece goes to the end of a zone, and loses its values."""

    piece: int
    zone: int


class Shown(_Event, tag="show"):
    """From now on exactly `audience` knows the piece's face."""

    piece: int
    face: str
    audience: int


class Changed(_Event, tag="set"):
    scope: Literal["game", "seat", "piece"]
    id: int
    values: dict[str, Any]


class Rolled(_Event, tag="roll"):
    sides: int
    outcome: int


class Said(_Event, tag="say"):
    """A sentence for the log."""

    text: str
    audience: int


class Ended(_Event, tag="end"):
    winners: tuple[int, ...]
    #: The seats that share first place when nobody wins.
    tied: tuple[int, ...]
    reason: str


Event: TypeAlias = (
    Defined[CardT] | Opened | Drawn | Returned | Moved | Shown | Changed | Rolled | Said | Ended
)
