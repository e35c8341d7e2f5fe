"""A position as a plain value, to store, compare or copy. It can always be rebuilt by folding."""

from typing import Any, Generic

from msgspec import Struct

from games.core.cards import CardT, Catalog
from games.core.events import SHARED, Ended
from games.core.history import frozen
from games.core.pieces import UNNAMED, Piece, Zone
from games.core.setup import Setup
from games.core.state import State


class PieceRow(Struct, array_like=True):
    id: int
    face: str
    origin: int
    audience: int
    values: dict[str, int]


class ZoneRow(Struct, array_like=True):
    name: str
    seat: int
    audience: int
    stock: int | None
    pool: list[str] | None
    pieces: list[PieceRow]


class Snapshot(Struct, Generic[CardT]):
    values: dict[str, Any]
    seats: list[dict[str, int]]
    zones: list[ZoneRow]
    cards: list[CardT]
    rolls: int
    next_piece: int
    outcome: Ended | None


def snapshot(state: State[CardT]) -> Snapshot[CardT]:
    zones = [
        ZoneRow(
            zone.name,
            zone.seat,
            zone.audience,
            zone.stock,
            None if zone.pool is None else list(zone.pool),
            [
                PieceRow(p.id, p.card.name, p.origin.id, p.audience, dict(p.values))
                for p in zone.pieces
            ],
        )
        for zone in state.zones
    ]
    seats = [dict(seat.values) for seat in state.seats]
    cards = list(state.cards.values())
    return Snapshot(
        dict(state.values), seats, zones, cards, state.rolls, state.next_piece, state.outcome
    )


def restore(
    setup: Setup, saved: Snapshot[CardT], catalog: Catalog[CardT] | None = None
) -> State[CardT]:
    state = State(setup, catalog)
    state.values = {key: frozen(value) for key, value in saved.values.items()}
    state.cards = {card.name: card for card in saved.cards}
    state.rolls, state.next_piece, state.outcome = saved.rolls, saved.next_piece, saved.outcome
    for seat, values in zip(state.seats, saved.seats, strict=True):
        seat.values = dict(values)
    zones = [state.open(z.name, z.seat, z.audience, z.stock, z.pool) for z in saved.zones]
    for zone, zone_row in zip(zones, saved.zones, strict=True):
        for row in zone_row.pieces:
            card = state.cards[row.face] if row.face else UNNAMED
            piece = Piece(row.id, card, zone, zones[row.origin], row.audience)
            piece.values = dict(row.values)
            zone.pieces.append(piece)
            state.pieces[row.id] = piece
    state.events.clear()
    return state


def copy(state: State[CardT]) -> State[CardT]:
    """The same as restoring a snapshot, but quicker: bots copy for every try."""
    other = State(state.setup, state.catalog)
    other.values, other.cards = dict(state.values), dict(state.cards)
    other.rolls, other.next_piece, other.outcome = state.rolls, state.next_piece, state.outcome
    for seat, own in zip(other.seats, state.seats, strict=True):
        seat.values = dict(own.values)
    zones = other.zones
    for z in state.zones:
        pool = None if z.pool is None else list(z.pool)
        zones.append(Zone(z.id, z.name, z.seat, z.audience, z.stock, pool))
        (other.shared if z.seat == SHARED else other.seats[z.seat].zones)[z.name] = zones[-1]
    for zone, own_zone in zip(zones, state.zones, strict=True):
        for p in own_zone.pieces:
            piece = Piece(p.id, p.card, zone, zones[p.origin.id], p.audience, dict(p.values))
            zone.pieces.append(piece)
            other.pieces[p.id] = piece
    return other
