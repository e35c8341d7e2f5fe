"""A game's position. Rules change it only through these methods, each of which is one event."""

from bisect import insort
from collections.abc import Sequence
from typing import Any, Final, Generic

from games.core.cards import CardBox, CardT, Catalog
from games.core.chance import Dice
from games.core.events import (
    EVERYONE,
    SHARED,
    Changed,
    Defined,
    Drawn,
    Ended,
    Event,
    Moved,
    Opened,
    Returned,
    Rolled,
    Said,
    Shown,
)
from games.core.pieces import UNNAMED, Piece, Seat, Zone
from games.core.setup import Setup


class State(Generic[CardT]):
    __slots__ = (
        "cards", "catalog", "dice", "events", "next_piece", "options", "outcome", "pieces",
        "rolls", "seats", "setup", "shared", "values", "zones",
    )  # fmt: skip
    scope: Final = "game"
    id: Final = 0

    def __init__(self, setup: Setup, catalog: Catalog[CardT] | None = None) -> None:
        self.setup = setup
        self.options = setup.options
        #: Where a card that is new to this game is looked up. It is no part of the position.
        self.catalog: Catalog[CardT] = catalog or CardBox()
        #: None at a physical table.
        self.dice = None if setup.seed is None else Dice(setup.seed)
        self.rolls = 0
        self.seats: list[Seat[CardT]] = [
            Seat(number, name, setup.teams[number]) for number, name in enumerate(setup.seats)
        ]
        self.zones: list[Zone[CardT]] = []
        self.shared: dict[str, Zone[CardT]] = {}
        self.pieces: dict[int, Piece[CardT]] = {}
        self.next_piece = 0
        self.cards: dict[str, CardT] = {}
        #: Public facts: numbers, strings, None, and tuples of these. `turn` counts the turns.
        self.values: dict[str, Any] = {}
        self.outcome: Ended | None = None
        self.events: list[Event[CardT]] = []

    def take_events(self) -> list[Event[CardT]]:
        events, self.events = self.events, []
        return events

    def define(self, *cards: CardT) -> None:
        for card in cards:
            self.cards[card.name] = card
        self.events += map(Defined, cards)

    def open(
        self,
        name: str,
        seat: int = SHARED,
        audience: int = EVERYONE,
        stock: int | None = 0,
        pool: Sequence[str] | None = None,
    ) -> Zone[CardT]:
        names = None if pool is None else sorted(pool)
        zone: Zone[CardT] = Zone(len(self.zones), name, seat, audience, stock, names)
        self.zones.append(zone)
        (self.shared if seat == SHARED else self.seats[seat].zones)[name] = zone
        listed = None if names is None else tuple(names)
        self.events.append(Opened(name, seat, audience, stock, listed))
        return zone

    def set(self, holder: "State[CardT] | Seat[CardT] | Piece[CardT]", /, **values: Any) -> None:
        holder.values.update(values)
        self.events.append(Changed(holder.scope, holder.id, values))

    def set_team(self, team: int, /, **values: int) -> None:
        """Partners each hold what their team shares, so that any seat shows its own totals."""
        for seat in self.seats:
            if seat.team == team:
                seat.values.update(values)
                self.events.append(Changed("seat", seat.id, values))

    def team_name(self, team: int) -> str:
        return " & ".join([seat.name for seat in self.seats if seat.team == team])

    def roll(self, sides: int) -> int:
        """From 0 to `sides` - 1. At a physical table the players say what chance gave instead."""
        assert self.dice is not None
        outcome = self.dice.roll(self.rolls, sides)
        self.rolls += 1
        self.events.append(Rolled(sides, outcome))
        return outcome

    def draw(self, source: Zone[CardT], to: Zone[CardT]) -> Piece[CardT]:
        """Takes the next card of a stock. The caller has seen to it that there is one."""
        pool = source.pool
        if not (self.dice and pool):
            return self.take(source, to, "", to.audience)
        # `roll` and `take` in one, since simulations spend more time here than anywhere else.
        place = self.dice.roll(self.rolls, sides := len(pool))
        self.rolls += 1
        face = pool.pop(place)
        if source.stock:
            source.stock -= 1
        piece = self.pieces[self.next_piece] = Piece(
            self.next_piece, self.cards[face], to, source, to.audience
        )
        self.next_piece += 1
        to.pieces.append(piece)
        self.events += Rolled(sides, place), Drawn(source.id, to.id, face, to.audience)
        return piece

    def deal(self, source: Zone[CardT], to: Zone[CardT], count: int) -> None:
        for _ in range(count):
            self.draw(source, to)

    def take(self, source: Zone[CardT], to: Zone[CardT], face: str, audience: int) -> Piece[CardT]:
        """Takes a given card out of a stock; with no `face`, a card that nobody has named."""
        if source.stock:
            source.stock -= 1
        if face and source.pool and face in source.pool:
            source.pool.remove(face)
        piece = Piece(self.next_piece, self.cards[face] if face else UNNAMED, to, source, audience)
        self.next_piece += 1
        self.pieces[piece.id] = piece
        to.pieces.append(piece)
        self.events.append(Drawn(source.id, to.id, face, audience))
        return piece

    def shuffle_into(self, piece: Piece[CardT], zone: Zone[CardT]) -> None:
        piece.zone.pieces.remove(piece)
        del self.pieces[piece.id]
        if zone.stock is not None:
            zone.stock += 1
        if zone.pool is not None and piece.card is not UNNAMED:
            insort(zone.pool, piece.card.name)
        self.events.append(Returned(piece.id, zone.id))

    def move(self, piece: Piece[CardT], to: Zone[CardT], *, face_down: bool = False) -> None:
        if to.audience & ~piece.audience and not face_down:
            piece.audience |= to.audience
            self.events.append(Shown(piece.id, piece.card.name, piece.audience))
        piece.zone.pieces.remove(piece)
        to.pieces.append(piece)
        piece.zone = to
        if piece.values:
            piece.values = {}
        self.events.append(Moved(piece.id, to.id))

    def move_all(self, source: Zone[CardT], to: Zone[CardT], *, conceal: bool = False) -> None:
        """With `conceal`, they are mixed in, and only those who see `to` can tell them apart."""
        events, audience = self.events, to.audience
        for piece in source.pieces:
            if conceal or audience & ~piece.audience:
                piece.audience = audience if conceal else audience | piece.audience
                events.append(Shown(piece.id, piece.card.name, piece.audience))
            piece.zone = to
            if piece.values:
                piece.values = {}
            events.append(Moved(piece.id, to.id))
        to.pieces += source.pieces
        source.pieces.clear()

    def show(self, piece: Piece[CardT], card: CardT, audience: int = EVERYONE) -> None:
        """Says what a piece is, and who knows it from now on."""
        if piece.card is UNNAMED and card is not UNNAMED:
            if card.name not in self.cards:
                self.define(card)
            piece.card = self.cards[card.name]
            pool = piece.origin.pool
            if pool and card.name in pool:
                pool.remove(card.name)
        piece.audience = audience
        self.events.append(Shown(piece.id, card.name, audience))

    def say(self, text: str, audience: int = EVERYONE) -> None:
        self.events.append(Said(text, audience))

    def end(self, reason: str, winners: Sequence[int] = (), tied: Sequence[int] = ()) -> None:
        self.outcome = Ended(tuple(winners), tuple(tied), reason)
        self.events.append(self.outcome)
