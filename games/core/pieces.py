"""The things on a table: cards, the zones that hold them, and seats."""

from collections.abc import Iterable
from typing import Any, ClassVar, Final, Generic, Literal

from msgspec import Struct
from typing_extensions import TypeVar

from games.core.cards import CardData, CardT
from games.core.effect_state import LastingChange, PieceRef, SeatRef

#: The face of a piece that the engine has not been shown.
UNNAMED: Final[Any] = CardData(name="")

# Each game declares three TypedDicts: the values of the game, of a seat and of a piece.
GameValuesT = TypeVar("GameValuesT", default=Any)
SeatValuesT = TypeVar("SeatValuesT", default=Any)
PieceValuesT = TypeVar("PieceValuesT", default=Any)


class Piece(Struct, Generic[CardT, PieceValuesT], eq=False):
    """One physical card or token in a game, which the engine tracks individually."""

    scope: ClassVar[Literal["piece"]] = "piece"

    id: int
    card: CardT
    zone: "Zone[CardT, PieceValuesT]"
    #: The deck that the card came from, whose pool says which card it may turn out to be. For a
    #: token or a copy, the zone in which it was created.
    origin: "Zone[CardT, PieceValuesT]"
    audience: int
    values: PieceValuesT = {}  # type: ignore[assignment]
    #: How often the card has changed zone. Card text treats it as a new card after each change.
    stay: int = 0
    changes: tuple[LastingChange, ...] = ()
    #: The printed card, while it is transformed.
    original: CardT | None = None
    #: In a deck, whether the card lies below the shuffled cards rather than above them.
    at_bottom: bool = False

    @property
    def owner(self) -> int:
        return self.origin.seat

    @property
    def named(self) -> bool:
        return self.card is not UNNAMED

    @property
    def name(self) -> str:
        return self.card.name

    @property
    def reference(self) -> PieceRef:
        return PieceRef(self.id, self.stay)

    @property
    def mention(self) -> tuple[int, str]:
        return self.id, self.card.name

    def __repr__(self) -> str:
        return f"<{self.card.name or '?'} {self.id} in {self.zone.name}>"


class Zone(Struct, Generic[CardT, PieceValuesT], eq=False):
    """A place for cards. It holds a count of shuffled cards (`stock`) and a list of pieces.

    The shuffled cards have no order. The next card is decided as it is drawn: by the dice in a
    dealt game, and by the player who shows it at a physical table. A deck's pieces are the cards
    whose places are fixed, from the top down: see `deck_order.py`.
    """

    id: int
    name: str
    seat: int
    #: Who sees a card that comes here.
    audience: int
    #: How many shuffled cards there are; None if nobody has counted.
    stock: int | None
    #: The sorted names of the deck's cards that have not appeared yet; None without a list.
    pool: list[str] | None
    pieces: list[Piece[CardT, PieceValuesT]] = []

    @property
    def count(self) -> int | None:
        return None if self.stock is None else self.stock + len(self.pieces)

    def faces(self, might_hold: Iterable[CardT] = ()) -> Iterable[CardT]:
        """Return each different card known to be here, plus `might_hold` if any is unknown."""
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


class SeatState(Generic[CardT, SeatValuesT, PieceValuesT]):
    __slots__ = ("changes", "id", "name", "team", "values", "zones")
    scope: Final = "seat"

    def __init__(self, id: int, name: str, team: int) -> None:
        self.id = id
        self.name = name
        self.team = team
        self.values: SeatValuesT = {}  # type: ignore[assignment]
        self.changes: tuple[LastingChange, ...] = ()
        self.zones: dict[str, Zone[CardT, PieceValuesT]] = {}

    @property
    def reference(self) -> SeatRef:
        return SeatRef(self.id)

    @property
    def mention(self) -> int:
        return self.id

    def __repr__(self) -> str:
        return f"<{self.name}>"
