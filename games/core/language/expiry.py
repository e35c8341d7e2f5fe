"""Ends lasting changes and ongoing rules when their time is up."""

from collections.abc import Callable

from msgspec.structs import replace

from games.core import pieces
from games.core.effect_state import THIS_TURN, Expiry, Until
from games.core.language.board import FIELD, HAND, BoardActions, CardOrPlayer, Piece, Player, State
from games.core.language.movement import give_control
from games.core.language.stats import refresh_stats

#: A function that returns an expiry unchanged, a new one, or None if it has run out.
_Advance = Callable[[Expiry], Expiry | None]


def expire_at_turn_start(board: BoardActions, state: State, player: Player) -> None:
    if not (state.special_changes or state.ongoing):
        return

    def advance(expiry: Expiry) -> Expiry | None:
        if expiry.until is Until.NEXT_TURN_ENDS and expiry.seat in (None, player.id):
            return THIS_TURN
        theirs = expiry.seat is not None and (
            expiry.seat == player.id or board.is_out(state.seats[expiry.seat])
        )
        return None if expiry.until is Until.TURN_STARTS and theirs else expiry

    _expire(board, state, advance)


def expire_at_turn_end(board: BoardActions, state: State) -> list[Piece]:
    """End the changes that last for this turn, and return the cards in play that changed."""
    if not (state.special_changes or state.ongoing):
        return []
    return _expire(board, state, lambda expiry: None if expiry == THIS_TURN else expiry)


def expire_departed(board: BoardActions, state: State) -> None:
    def advance(expiry: Expiry) -> Expiry | None:
        source = expiry.source and state.find(expiry.source)
        return None if expiry.source and not (source and source.zone.name == FIELD) else expiry

    _expire(board, state, advance)


def _expire(board: BoardActions, state: State, advance: _Advance) -> list[Piece]:
    changed: list[Piece] = []
    all_of_them = False
    for seat in state.seats:
        if seat.changes:
            all_of_them |= _update(board, state, seat, advance)
        for piece in seat.zones[HAND].pieces:
            if piece.changes:
                _update(board, state, piece, advance)
        changed += [piece for piece in seat.zones[FIELD].pieces if piece.changes]
    changed = [piece for piece in changed if _update(board, state, piece, advance)]
    if state.ongoing:
        left = [(each, each.expiry and advance(each.expiry)) for each in state.ongoing]
        rules = tuple(replace(each, expiry=end) for each, end in left if end or not each.expiry)
        if rules != state.ongoing:
            state.set_ongoing(rules)
    changed = [piece for piece in changed if piece.zone.name == FIELD]
    if all_of_them or any(board.printed_stats(piece) is None for piece in changed):
        refresh_stats(board, state)
    elif changed:
        refresh_stats(board, state, changed)
    return changed


def _update(board: BoardActions, state: State, thing: CardOrPlayer, advance: _Advance) -> bool:
    kept, ended = [], []
    for change in thing.changes:
        if change.expiry is None:
            kept.append(change)
        elif expiry := advance(change.expiry):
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
