"""Takes moves back in place, which costs far less than trying each on a copy of the position."""

from typing import Any

from msgspec.structs import astuple

from games.core import events as e
from games.core.messages import Message
from games.core.state import State

_OF_A_HOLDER = frozenset({e.ValuesSet, e.ChangesSet})
_OF_A_PIECE = frozenset({
    e.CardMoved, e.CardRevealed, e.CardShuffledIn, e.CardRemoved, e.CardStacked, e.ControlChanged,
    e.CardTransformed,
})  # fmt: skip
_OF_NO_CARD = frozenset({Message, e.DiceRolled, e.OccurrenceNoted})


class Checkpoint:
    """A position between two moves, to which its state can return any number of times.

    The state's events say which pieces to put back, so nobody may take them meanwhile. The pieces
    stay the same objects, so a move that was listed here can be made after each return.
    """

    def __init__(self, state: State[Any]) -> None:
        self._state, self._events = state, len(state.events)
        self._pieces = pieces = state.pieces.copy()
        self._fields = dict(zip(pieces, map(astuple, pieces.values()), strict=True))
        self._values = {id: piece.values.copy() for id, piece in pieces.items() if piece.values}
        self._zones = [(zone, zone.pieces[:], zone.stock) for zone in state.zones]
        self._pools = [(zone, zone.pool[:]) for zone in state.zones if zone.pool is not None]
        self._seats = [(seat, seat.values.copy(), seat.changes) for seat in state.seats]
        self._game_values, self._cards = state.values.copy(), state.cards.copy()
        self._rest = (
            state.rolls, state.next_piece, state.outcome, state.ongoing, state.happened,
            state.deaths, state.paused, state.special_changes, state.harmed, state.index,
        )  # fmt: skip

    def restore(self) -> None:
        state, touched, moved = self._state, [], False
        events: list[Any] = state.events
        for event in events[self._events :]:
            kind = type(event)
            if kind in _OF_A_HOLDER:
                if event.scope == "piece":
                    touched.append(event.id)
            elif kind not in _OF_NO_CARD:
                moved = True
                if kind in _OF_A_PIECE:
                    touched.append(event.piece)
                elif kind is e.CardDefined:
                    state.use_cards(self._cards.copy())
        del events[self._events :]
        for id in self._pieces.keys() & touched:
            p, fields = self._pieces[id], self._fields[id]
            _, p.card, p.zone, _, p.audience, _, p.stay, p.changes, p.original, p.at_bottom = fields
            p.values = self._values[id].copy() if id in self._values else {}
        if moved:
            self._restore_zones()
        for seat, values, changes in self._seats:
            seat.values, seat.changes = values.copy(), changes
        state.values, state.work = self._game_values.copy(), None
        (
            state.rolls, state.next_piece, state.outcome, state.ongoing, state.happened,
            state.deaths, state.paused, state.special_changes, state.harmed, state.index,
        ) = self._rest  # fmt: skip

    def _restore_zones(self) -> None:
        self._state.pieces = self._pieces.copy()
        for zone, pieces, stock in self._zones:
            if zone.pieces != pieces:
                zone.pieces = pieces[:]
            zone.stock = stock
        for zone, pool in self._pools:
            if zone.pool != pool:
                zone.pool = pool[:]
