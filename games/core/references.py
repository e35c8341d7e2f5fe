"""Reads and writes references to cards, pieces, seats and zones, such as `Ben/Oak Bulwark#2`."""

import re
from collections.abc import Iterable
from itertools import chain
from typing import Any

from files.names import did_you_mean, normalize_name
from games.core.cards import CardT
from games.core.errors import IllegalMove, UnknownCard, UnreadableMove
from games.core.events import EVERYONE
from games.core.notation import quote, split_outside_quotes, unquote
from games.core.pieces import Piece, SeatState, Zone
from games.core.state import State

_ORDINAL = re.compile(r"(.+)#([0-9]{1,3})")
_STABLE = re.compile(r"(.+)@([0-9]{1,9})")


def known_card(state: State[CardT], name: str) -> CardT | None:
    """Return the version of the card that this game already uses, or else the catalog's."""
    return state.cards.get(name) or state.names.find(name) or state.catalog.find(name)


def find_card(state: State[CardT], text: str) -> CardT:
    if not (name := unquote(text)):
        raise UnreadableMove("The move does not say which card.")
    if card := known_card(state, name):
        return card
    stable = _STABLE.fullmatch(text.strip())
    if stable and (card := known_card(state, unquote(stable[1]))):
        return card
    # Suggest from the catalog only, since the game's own cards would give away a deck list.
    suggestions = did_you_mean(state.catalog.suggest(name))
    raise UnknownCard(f'No card is named "{name}".{suggestions}', name)


def find_seat(state: State[CardT], text: str) -> SeatState[CardT] | None:
    key = normalize_name(unquote(text))
    return next((seat for seat in state.seats if normalize_name(seat.name) == key), None)


def find_zone(state: State[CardT], text: str, seat: int) -> Zone[CardT]:
    """Return the zone that the text names: `Ben/hand`, a shared zone, or one of `seat`'s own."""
    *owner, name = split_outside_quotes(text, "/", limit=1)
    holder = find_seat(state, owner[0]) if owner else state.seats[seat]
    if holder is None:
        raise UnreadableMove(f'"{owner[0]}" has no seat here.')
    zones = holder.zones if owner else state.shared | holder.zones
    if zone := zones.get(normalize_name(name)):
        return zone
    raise UnreadableMove(f'There is no zone "{name}"; the zones are {", ".join(zones)}.')


def find_pieces(
    state: State[CardT], text: str, among: Iterable[Piece[CardT]], where: str = "in play"
) -> list[Piece[CardT]]:
    """Return every piece of `among` that the text may mean. Refuse the move if there is none."""
    pieces = list(among)
    readings = list(_readings(state, text))
    # A card's former name finds it too, but only if nothing has that name now.
    renamed = ((seat, c.name, n) for seat, name, n in readings if (c := known_card(state, name)))
    for seat, name, ordinal in chain(readings, renamed):
        key = normalize_name(name)
        found = [p for p in pieces if normalize_name(p.name) == key and seat in (None, p.zone.seat)]
        if ordinal is not None:
            found = [p for p in found if _namesakes(p)[ordinal - 1 : ordinal] == [p]]
        if found:
            return found
    for seat, name, ordinal in readings:
        if card := known_card(state, name):
            holder = "There is" if seat is None else f"{state.seats[seat].name} has"
            which = "" if ordinal is None else f"#{ordinal}"
            raise IllegalMove(f"{holder} no {card.name}{which} {where}.", "not-in-play")
    if stable := _STABLE.fullmatch(text.strip()):
        return [_find_by_id(unquote(stable[1]), int(stable[2]), pieces, where)]
    name = readings[-1][1]
    if not name:
        raise UnreadableMove("The move does not say which card.")
    suggestions = did_you_mean(state.catalog.suggest(name))
    raise UnreadableMove(f'Nothing {where} is named "{name}".{suggestions}')


def find_targets(
    state: State[CardT], text: str, among: Iterable[Piece[CardT]]
) -> list[Piece[CardT] | SeatState[CardT]]:
    """Return the seat with this name, or else the pieces. `Ben/Ben` is Ben's card named Ben."""
    seat = find_seat(state, text)
    return [seat] if seat else [*find_pieces(state, text, among)]


def piece_reference(state: State[Any], piece: Piece[Any]) -> str:
    """Return a reference that means this piece and no other."""
    namesakes = _namesakes(piece)
    ordinal = f"#{namesakes.index(piece) + 1}" if len(namesakes) > 1 else ""
    return f"{_owner_prefix(state, piece.zone)}{quote(piece.card.name)}{ordinal}"


def stable_reference(state: State[Any], piece: Piece[Any]) -> str:
    """Return a reference such as `Oak Bulwark@17`, which keeps its meaning as other cards leave.

    A piece in a hidden zone gets its ordinary reference.
    """
    if piece.zone.audience == piece.audience == EVERYONE:
        return f"{quote(piece.card.name)}@{piece.id}"
    return piece_reference(state, piece)


def short_reference(state: State[Any], piece: Piece[Any]) -> str:
    """Return the bare name if it is unambiguous, and the full reference otherwise."""
    name, zones = piece.card.name, [z for z in state.zones if z.name == piece.zone.name]
    shared = any(p.card.name == name and p is not piece for zone in zones for p in zone.pieces)
    return piece_reference(state, piece) if shared or find_seat(state, name) else quote(name)


def zone_reference(state: State[Any], zone: Zone[Any]) -> str:
    return f"{_owner_prefix(state, zone)}{zone.name}"


def _find_by_id(name: str, id: int, pieces: Iterable[Piece[CardT]], where: str) -> Piece[CardT]:
    """Return a public piece. Its name must fit too, since an undo frees an id for another card."""
    for piece in pieces:
        is_public = piece.id == id and piece.audience == EVERYONE
        if is_public and normalize_name(piece.name) == normalize_name(name):
            return piece
    raise IllegalMove(f"That {name} is not {where}.", "not-in-play")


def _owner_prefix(state: State[Any], zone: Zone[Any]) -> str:
    return f"{quote(state.seats[zone.seat].name)}/" if zone.seat >= 0 else ""


def _namesakes(piece: Piece[CardT]) -> list[Piece[CardT]]:
    """Return the zone's pieces with the same name and audience, so that `#2` leaks nothing."""
    name, audience = piece.card.name, piece.audience
    return [p for p in piece.zone.pieces if p.card.name == name and p.audience == audience]


def _readings(state: State[Any], text: str) -> Iterable[tuple[int | None, str, int | None]]:
    """Yield each way to read the text as seat, name and ordinal, the plain name first."""
    forms: list[tuple[int | None, str]] = [(None, text.strip())]
    owner, *rest = split_outside_quotes(text, "/", limit=1)
    if rest and (seat := find_seat(state, owner)):
        forms.append((seat.id, rest[0]))
    for number, name in forms:
        yield number, unquote(name), None
        if match := _ORDINAL.fullmatch(name):
            yield number, unquote(match[1]), int(match[2])
