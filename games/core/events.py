"""The events in which every game's history is stored.

Replaying them calls no rule, so a stored game replays the same after any change to the rules. They
are a storage format: an event may gain a last field with a default. Any other change needs a higher
EVENTS_VERSION and a migration.

An audience is a set of seats, one bit each. Positions and values are public. The faces of cards,
deck lists, dice rolls and paused abilities are secret. Events never leave the server: a seat gets a
view (`views.py`).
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
    """Return the audience that holds only this seat."""
    return 1 << seat


class _Event(Struct, array_like=True, gc=False):
    pass


class CardDefined(_Event, Generic[CardT], tag="define"):
    """A card's version is fixed for the rest of the game."""

    card: CardT


class ZoneOpened(_Event, tag="zone"):
    name: str
    seat: int
    audience: int
    stock: int | None
    pool: tuple[str, ...] | None


class CardDrawn(_Event, tag="draw"):
    """A card leaves a zone's stock and becomes a piece. `face` is empty if it is not known."""

    source: int
    zone: int
    face: str
    audience: int


class CardCreated(_Event, tag="create"):
    """A token or a copy is created. It comes from no deck."""

    zone: int
    face: str


class CardRemoved(_Event, tag="remove"):
    piece: int


class CardShuffledIn(_Event, tag="return"):
    """A piece is shuffled into a zone's stock, so nobody knows where it is any more."""

    piece: int
    zone: int


class CardMoved(_Event, tag="move"):
    """A piece moves to the end of a zone, and loses its values and lasting changes."""

    piece: int
    zone: int


class CardStacked(_Event, tag="stack"):
    """A piece in a deck goes to its very top, or to its very bottom."""

    piece: int
    on_top: bool


class ControlChanged(_Event, tag="control"):
    """A piece goes to another seat's zone, and keeps its values and lasting changes."""

    piece: int
    zone: int


class CardTransformed(_Event, tag="transform"):
    """A piece gets another face until it moves, and loses its values and changes."""

    piece: int
    face: str


class CardRevealed(_Event, tag="show"):
    """A piece's face becomes known to exactly `audience`."""

    piece: int
    face: str
    audience: int


class ValuesSet(_Event, tag="set"):
    scope: Literal["game", "seat", "piece"]
    id: int
    values: Any


class ChangesSet(_Event, tag="changes"):
    """The lasting changes of a seat or a piece are replaced. The oldest comes first."""

    scope: Literal["seat", "piece"]
    id: int
    changes: tuple[LastingChange, ...]


class OngoingSet(_Event, tag="ongoing"):
    rules: tuple[OngoingRule, ...]


class PausedSet(_Event, tag="paused"):
    paused: Paused | None


class OccurrenceNoted(_Event, tag="happened"):
    """Something that card text may count. Deaths are kept all game, and the rest for a turn."""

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
    #: The causes and then the verdict: see `messages.write_ending`.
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
