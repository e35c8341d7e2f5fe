"""A game's position. Rules change it only through these methods, each of which is one event."""

from bisect import insort
from collections.abc import Sequence
from functools import lru_cache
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
        numbers = range(len(setup.seats))
        self.seats: list[Seat[CardT]] = list(map(Seat, numbers, setup.seats, setup.teams))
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
        own = holder.values
        own |= values
        self.events.append(Changed(holder.scope, holder.id, values))

    def set_team(self, team: int, /, **values: int) -> None:
        """Partners each hold what their team shares, so that any seat shows its own totals."""
        for seat in self.seats:
            if seat.team == team:
                seat.values |= values
                self.events.append(Changed("seat", seat.id, values))

    def team_name(self, team: int) -> str:
        return _team_name(self.setup.seats, self.setup.teams, team)

    def roll(self, sides: int) -> int:
        """From 0 to `sides` - 1. At a physical table the players say what chance gave instead."""
        assert self.dice is not None
        outcome = self.dice.roll(self.rolls, sides)
        self.rolls += 1
        self.events.append(Rolled(sides, outcome))
        return outcome

    def draw(self, source: Zone[CardT], to: Zone[CardT]) -> Piece[CardT]:
        """Takes the next card of a stock. The caller has seen to it that there is one."""
        dice, pool, audience = self.dice, source.pool, to.audience
        if not (dice and pool):
            return self.take(source, to, "", audience)
        # `roll` and `take` in one, since simulations spend more time here than anywhere else.
        rolls, number, sides = self.rolls, self.next_piece, len(pool)
        self.rolls, self.next_piece = rolls + 1, number + 1
        place = dice.roll(rolls, sides)
        face = pool.pop(place)
        if source.stock:
            source.stock -= 1
        piece = self.pieces[number] = Piece(number, self.cards[face], to, source, audience)
        to.pieces.append(piece)
        self.events += Rolled(sides, place), Drawn(source.id, to.id, face, audience)
        return piece

    def deal(self, source: Zone[CardT], to: Zone[CardT], count: int) -> None:
        """As `draw` for each card, with all the rolls made first."""
        pool, audience = source.pool, to.audience
        if not (self.dice and pool and source.stock and count <= min(len(pool), source.stock)):
            for _ in range(count):
                self.draw(source, to)
            return
        sides = range(len(pool), len(pool) - count, -1)
        places = list(map(self.dice.roll, range(self.rolls, self.rolls + count), sides))
        events, cards, pieces = self.events, self.cards, self.pieces
        events += map(Rolled, sides, places)
        for number, face in enumerate(map(pool.pop, places), self.next_piece):
            piece = pieces[number] = Piece(number, cards[face], to, source, audience)
            to.pieces.append(piece)
            events.append(Drawn(source.id, to.id, face, audience))
        source.stock -= len(places)
        self.rolls += len(places)
        self.next_piece += len(places)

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

    def move(self, piece: Piece[CardT], to: Zone[CardT], face_down: bool = False) -> None:
        if to.audience & ~piece.audience and not face_down:
            audience = piece.audience = piece.audience | to.audience
            self.events.append(Shown(piece.id, piece.card.name, audience))
        piece.zone.pieces.remove(piece)
        to.pieces.append(piece)
        piece.zone = to
        if piece.values:
            piece.values = {}
        self.events.append(Moved(piece.id, to.id))

    def move_all(self, source: Zone[CardT], to: Zone[CardT], conceal: bool = False) -> None:
        """With `conceal`, they are mixed in, and only those who see `to` can tell them apart."""
        if not source.pieces:
            return
        events, audience, zone = self.events, to.audience, to.id
        for piece in source.pieces:
            if conceal or audience & ~piece.audience:
                piece.audience = audience if conceal else audience | piece.audience
                events.append(Shown(piece.id, piece.card.name, piece.audience))
            piece.zone = to
            if piece.values:
                piece.values = {}
            events.append(Moved(piece.id, zone))
        to.pieces.extend(source.pieces)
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


@lru_cache(maxsize=256)
def _team_name(seats: tuple[str, ...], teams: tuple[int, ...], team: int) -> str:
    return " & ".join(name for name, of in zip(seats, teams, strict=True) if of == team)
