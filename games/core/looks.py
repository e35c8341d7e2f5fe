"""How a game's cards and players look on the board: their numbers, keywords and states."""

from typing import Any, Generic, Literal

from msgspec import Struct

from games.core.cards import CardT
from games.core.marks import Mark
from games.core.schema import CardFace
from games.core.views import PieceView, SeatView, View

Corner = Literal["top-left", "top-right", "bottom-left", "bottom-right"]


class Number(Struct, frozen=True):
    corner: Corner
    #: What a screen reader calls it. The stylesheet gives each name a shape and a colour.
    name: str
    value: int | str
    #: What the card would have if nothing had changed it.
    printed: int | None = None
    #: The card has taken damage, so the number is low even if it is above the printed one.
    hurt: bool = False
    icon: str = ""

    @property
    def change(self) -> Literal["up", "down", ""]:
        if self.hurt:
            return "down"
        if self.printed is None or isinstance(self.value, str) or self.value == self.printed:
            return ""
        return "up" if self.value > self.printed else "down"


class PlayingFace(Struct, frozen=True):
    """The face of an ordinary playing card."""

    rank: str
    #: The icons of its suit, and of the figure on a court card or a joker.
    suit: str
    figure: str = ""
    #: How many pips it has, if it has no figure.
    pips: int = 0
    #: The card has a name of its own, apart from its rank and suit.
    named: bool = False
    spoken: str = ""


class Look(Struct, frozen=True):
    """All that the board draws on one piece, apart from its card's name, text and picture."""

    numbers: tuple[Number, ...] = ()
    marks: tuple[Mark, ...] = ()
    #: The piece is drawn dimmed, as one that has had its go.
    spent: bool = False
    #: What a tap on it in play most likely means, and the likely target's reference.
    verb: str = ""
    aim: str = ""
    #: Moves name the card, and not the piece.
    moves_by_name: bool = False
    playing: PlayingFace | None = None


class Looks(Generic[CardT]):
    """Describes a game's pieces and players. The defaults show a card's cost and its stats."""

    #: Partners share one side of the board, with the zones of the first of them.
    teams_share_a_side = False
    #: Two players' hands lie in rows even while their cards are face down.
    hands_always_in_rows = False

    def piece(
        self, view: View[CardT], piece: PieceView[CardT], card: CardT, face: CardFace
    ) -> Look:
        numbers = [Number("top-left", "cost", face.cost), Number("bottom-right", "", face.stats)]
        keywords = tuple(Mark("magic", word) for word in face.keywords)
        return Look(tuple(number for number in numbers if number.value), keywords)

    def stand_in(self, view: View[CardT], piece: PieceView[CardT]) -> CardT | None:
        """Return a card to draw for a piece that nobody has shown, but that everyone can tell."""
        return None

    def player(self, view: View[CardT], seat: SeatView[CardT]) -> tuple[Mark, ...]:
        """Return the marks on a seat's portrait."""
        return ()

    def hand_verb(self, view: View[CardT]) -> str:
        """Return what a tap on a card in a hand most likely means."""
        return "play"

    def hand_order(self, card: CardT) -> Any:
        """Return the key by which a hand is sorted. Equal keys keep the order of drawing."""
        return 0

    def whose_turn(self, view: View[CardT]) -> list[SeatView[CardT]]:
        if view.outcome:
            return []
        if view.values["turn"] and "active" in view.values:
            return [view.seats[view.values["active"]]]
        return [seat for seat in view.seats if seat.acting]


def marks_for(values: dict[str, Any], marks: dict[str, Mark]) -> list[Mark]:
    """Return the marks whose flags are set among these values."""
    return [mark for key, mark in marks.items() if values.get(key)]


def damage_marks(damage: int, full: int) -> list[Mark]:
    return [Mark("", f"{damage} damage", f"It has {full - damage} left of {full}.")] * (damage > 0)
