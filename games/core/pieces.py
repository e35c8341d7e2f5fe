"""The things on a table: cards, the zones that hold them, and seats."""

from collections.abc import Iterable
from typing import Any, ClassVar, Final, Generic, Literal

from msgspec import Struct

from games.core.cards import Card, CardT

#: The face of a piece that the engine has not been shown.
UNNAMED: Final[Any] = Card(name="")


class Piece(Struct, Generic[CardT], eq=False):
    """One physical card that is told apart from the others."""

    scope: ClassVar[Literal["piece"]] = "piece"

    id: int
    card: CardT
    zone: "Zone[CardT]"
    #: The stock that it came from, whose pool says what it may turn out to be.
    origin: "Zone[CardT]"
    audience: int
    values: dict[str, int] = {}

    @property
    def owner(self) -> int:
        return self.origin.seat

    @property
    def named(self) -> bool:
        return self.card is not UNNAMED

    def __repr__(self) -> str:
        return f"<{self.card.name or '?'} {self.id} in {self.zone.name}>"


class Zone(Struct, Generic[CardT], eq=False):
    """A place for cards: a count of those that nobody can tell apart, and the pieces known.

    A shuffled deck has no order here. Which card comes next is decided as it is drawn, by the
    dice in a dealt game and by the player who shows it at a physical table.
    """

    id: int
    name: str
    seat: int
    #: Who sees a card that comes here.
    audience: int
    #: How many shuffled cards there are; None if nobody has counted.
    stock: int | None
    #: The sorted names of its cards that have not yet turned up; None without a list.
    pool: list[str] | None
    pieces: list[Piece[CardT]] = []

    @property
    def count(self) -> int | None:
        return None if self.stock is None else self.stock + len(self.pieces)

    def faces(self, might_hold: Iterable[CardT] = ()) -> Iterable[CardT]:
        """Each different card known to be here, and `might_hold` if some card is not known."""
        faces = {}
        for piece in self.pieces:
            faces[piece.card.name] = piece.card
        if "" in faces:
            del faces[""]
            for card in might_hold:
                faces.setdefault(card.name, card)
        return faces.values()

    def __repr__(self) -> str:
        return f"<{self.name} of seat {self.seat}>"


class Seat(Generic[CardT]):
    __slots__ = ("id", "name", "team", "values", "zones")
    scope: Final = "seat"

    def __init__(self, id: int, name: str, team: int) -> None:
        self.id = id
        self.name = name
        self.team = team
        self.values: dict[str, int] = {}
        self.zones: dict[str, Zone[CardT]] = {}

    def __repr__(self) -> str:
        return f"<{self.name}>"
