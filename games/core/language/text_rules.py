"""The base class for the rules of every game whose cards have effects."""

from collections.abc import Iterable

from games.core import log
from games.core.deck_order import shuffle
from games.core.events import NOBODY
from games.core.hidden import mark_mixed
from games.core.language.aura_marks import aura_marks
from games.core.language.board import DECK, FIELD, BoardActions, Piece, State, Zone
from games.core.language.cards import TextCardT
from games.core.language.expiry import expire_departed
from games.core.language.movement import set_up_in_play
from games.core.language.resolution import pending_ask
from games.core.language.stats import in_play, refresh_stats
from games.core.marks import Mark
from games.core.rules import Rules


class TextRules(Rules[TextCardT]):
    board: BoardActions
    play_zones = (FIELD,)

    def answer_labels(self, state: State) -> dict[str, str]:
        ask = pending_ask(self.board, state)
        return dict(ask.words) if ask else {}

    def aura_marks(self, state: State) -> dict[int, list[Mark]]:
        return aura_marks(self.board, state, self.defense_name)

    def move_for_judge(self, state: State, piece: Piece, to: Zone) -> None:
        """Move a card for a judge, without firing any trigger."""
        board = self.board
        if piece.zone.name == FIELD:
            board.on_leave(state, piece)
        if (piece.original or piece.card).token and to.name != FIELD:
            state.remove(piece)
        elif to.audience == NOBODY:
            if piece.origin is not to:
                mark_mixed(state, state.seats[to.seat])
            state.move(piece, to)
            shuffle(state, to)
        else:
            state.move(piece, to)
            if to.name == FIELD:
                set_up_in_play(board, state, piece)
        state.index = None
        expire_departed(board, state)
        refresh_stats(board, state)
        for player in state.seats:
            if player.zones[DECK].count == 0:
                board.on_deck_empty(state, player, False)
        self.recheck(state)


def leave_to_players(state: State, seat: int, card_name: str) -> None:
    """Note that a seat has just played a manual card."""
    state.set(state, {"manual": seat})
    state.log(log.MANUAL, card_name)


def seat_with_a_manual_card(state: State, waiting: Iterable[int] = ()) -> int | None:
    """Return the seat that may apply a manual card before anyone loses, if there is one."""
    fielded = [piece.zone.seat for piece in in_play(state) if piece.card.manual]
    seats = [seat for seat in (state.values.get("manual"), *waiting, *fielded) if seat is not None]
    return next((seat for seat in seats if not state.seats[seat].values.get("out")), None)
