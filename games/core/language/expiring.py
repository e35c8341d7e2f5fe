"""Ends lasting changes and ongoing rules when their time is up."""

from collections.abc import Callable

from msgspec.structs import replace

from games.core import pieces
from games.core.effect_state import THIS_TURN, Expiry, Until
from games.core.language.board import FIELD, HAND, Piece, Player, State, Thing, Verbs
from games.core.language.moving import give_control
from games.core.language.numbers import refresh

#: Gives what is left of an expiry: itself, another, or None if it is over.
_Passing = Callable[[Expiry], Expiry | None]


def turn_starts(board: Verbs, state: State, player: Player) -> None:
    if not (state.special_changes or state.ongoing):
        return

    def passing(expiry: Expiry) -> Expiry | None:
        if expiry.until is Until.NEXT_TURN_ENDS and expiry.seat in (None, player.id):
            return THIS_TURN
        theirs = expiry.seat is not None and (
            expiry.seat == player.id or board.is_out(state.seats[expiry.seat])
        )
        return None if expiry.until is Until.TURN_STARTS and theirs else expiry

    _expire(board, state, passing)


def turn_ends(board: Verbs, state: State) -> list[Piece]:
    """Returns the cards in play that have changed."""
    if not (state.special_changes or state.ongoing):
        return []
    return _expire(board, state, lambda expiry: None if expiry == THIS_TURN else expiry)


def sources_left(board: Verbs, state: State) -> None:
    def passing(expiry: Expiry) -> Expiry | None:
        source = expiry.source and state.find(expiry.source)
        return None if expiry.source and not (source and source.zone.name == FIELD) else expiry

    _expire(board, state, passing)


def _expire(board: Verbs, state: State, passing: _Passing) -> list[Piece]:
    changed: list[Piece] = []
    all_of_them = False
    for seat in state.seats:
        if seat.changes:
            all_of_them |= _update(board, state, seat, passing)
        for piece in seat.zones[HAND].pieces:
            if piece.changes:
                _update(board, state, piece, passing)
        changed += [piece for piece in seat.zones[FIELD].pieces if piece.changes]
    changed = [piece for piece in changed if _update(board, state, piece, passing)]
    if state.ongoing:
        left = [(each, each.expiry and passing(each.expiry)) for each in state.ongoing]
        rules = tuple(replace(each, expiry=end) for each, end in left if end or not each.expiry)
        if rules != state.ongoing:
            state.set_ongoing(rules)
    changed = [piece for piece in changed if piece.zone.name == FIELD]
    if all_of_them or any(board.printed_numbers(piece) is None for piece in changed):
        refresh(board, state)
    elif changed:
        refresh(board, state, changed)
    return changed


def _update(board: Verbs, state: State, thing: Thing, passing: _Passing) -> bool:
    kept, ended = [], []
    for change in thing.changes:
        if change.expiry is None:
            kept.append(change)
        elif expiry := passing(change.expiry):
            kept.append(change if expiry is change.expiry else replace(change, expiry=expiry))
        else:
            ended.append(change)
    if tuple(kept) == thing.changes:
        return False
    if any(change.kind == "ability" for change in thing.changes):
        state.index = None
    state.set_changes(thing, kept)
    back = [change.amount for change in ended if change.kind == "control"]
    if back and isinstance(thing, pieces.Piece):
        give_control(board, state, thing, state.seats[back[0]], goes_back=True)
    return True
