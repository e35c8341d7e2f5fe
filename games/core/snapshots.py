"""Snapshots: a position as plain data, to store or compare. A replay can always rebuild one."""

from typing import Any, Generic

from msgspec import Struct

from games.core.cards import CardT, Catalog
from games.core.effect_state import LastingChange, OngoingRule, Paused
from games.core.events import SHARED, GameEnded, OccurrenceNoted
from games.core.pieces import UNNAMED, Piece, Zone
from games.core.setup import Setup
from games.core.state import State


class PieceRow(Struct, array_like=True, omit_defaults=True):
    id: int
    face: str
    origin: int
    audience: int
    values: dict[str, Any]
    stay: int = 0
    changes: tuple[LastingChange, ...] = ()
    original: str = ""
    at_bottom: bool = False


class ZoneRow(Struct, array_like=True):
    name: str
    seat: int
    audience: int
    stock: int | None
    pool: list[str] | None
    pieces: list[PieceRow]


class SeatRow(Struct, array_like=True):
    values: dict[str, Any]
    changes: tuple[LastingChange, ...]


class Snapshot(Struct, Generic[CardT]):
    values: dict[str, Any]
    seats: list[SeatRow]
    zones: list[ZoneRow]
    cards: list[CardT]
    rolls: int
    next_piece: int
    outcome: GameEnded | None
    ongoing: tuple[OngoingRule, ...]
    happened: tuple[OccurrenceNoted, ...]
    deaths: tuple[OccurrenceNoted, ...]
    paused: Paused | None


def take_snapshot(state: State[CardT]) -> Snapshot[CardT]:
    zones = [
        ZoneRow(
            zone.name,
            zone.seat,
            zone.audience,
            zone.stock,
            None if zone.pool is None else list(zone.pool),
            list(map(_piece_row, zone.pieces)),
        )
        for zone in state.zones
    ]
    return Snapshot(
        dict(state.values),
        [SeatRow(dict(seat.values), seat.changes) for seat in state.seats],
        zones,
        list(state.cards.values()),
        state.rolls,
        state.next_piece,
        state.outcome,
        state.ongoing,
        state.happened,
        state.deaths,
        state.paused,
    )


def _piece_row(piece: Piece[Any]) -> PieceRow:
    return PieceRow(
        piece.id,
        piece.card.key,
        piece.origin.id,
        piece.audience,
        dict(piece.values),
        piece.stay,
        piece.changes,
        piece.original.key if piece.original else "",
        piece.at_bottom,
    )


def restore_snapshot(
    setup: Setup, saved: Snapshot[CardT], catalog: Catalog[CardT] | None = None
) -> State[CardT]:
    state: State[CardT] = State(setup, catalog)
    state.values = dict(saved.values)
    state.cards = cards = {card.key: card for card in saved.cards}
    state.rolls, state.next_piece, state.outcome = saved.rolls, saved.next_piece, saved.outcome
    state.ongoing, state.happened, state.paused = saved.ongoing, saved.happened, saved.paused
    state.deaths, state.special_changes = saved.deaths, True
    for seat, seat_row in zip(state.seats, saved.seats, strict=True):
        seat.values, seat.changes = dict(seat_row.values), seat_row.changes
    zones = [state.open(z.name, z.seat, z.audience, z.stock, z.pool) for z in saved.zones]
    for zone, zone_row in zip(zones, saved.zones, strict=True):
        for row in zone_row.pieces:
            piece = state.pieces[row.id] = Piece(
                row.id, cards[row.face] if row.face else UNNAMED, zone, zones[row.origin],
                row.audience, dict(row.values), row.stay, row.changes, cards.get(row.original),
                row.at_bottom,
            )  # fmt: skip
            zone.pieces.append(piece)
    state.events.clear()
    return state


def copy_state(state: State[CardT]) -> State[CardT]:
    """Return a copy of the state. Bots copy for every move, so this skips the snapshot."""
    other: State[CardT] = State(state.setup, state.catalog)
    other.values, other.cards = dict(state.values), dict(state.cards)
    other.rolls, other.next_piece, other.outcome = state.rolls, state.next_piece, state.outcome
    other.ongoing, other.happened, other.paused = state.ongoing, state.happened, state.paused
    other.deaths, other.special_changes = state.deaths, state.special_changes
    for seat, own in zip(other.seats, state.seats, strict=True):
        seat.values, seat.changes = dict(own.values), own.changes
    zones, seats, pieces = other.zones, other.seats, other.pieces
    for z in state.zones:
        pool = None if z.pool is None else z.pool[:]
        zone: Zone[CardT] = Zone(z.id, z.name, z.seat, z.audience, z.stock, pool)
        zones.append(zone)
        (other.shared if z.seat == SHARED else seats[z.seat].zones)[z.name] = zone
    for zone in zones:
        for p in state.zones[zone.id].pieces:
            piece = pieces[p.id] = Piece(
                p.id, p.card, zone, zones[p.origin.id], p.audience, p.values.copy(), p.stay,
                p.changes, p.original, p.at_bottom,
            )  # fmt: skip
            zone.pieces.append(piece)
    return other
