"""What the rules of every game with effects have in common."""

from games.core.deck_order import shuffle
from games.core.events import NOBODY
from games.core.hidden import mark_mixed
from games.core.language.answers import labels
from games.core.language.board import DECK, FIELD, Piece, State, Verbs, Zone
from games.core.language.cards import TextCardT
from games.core.language.expiring import sources_left
from games.core.language.moving import take_place
from games.core.language.numbers import refresh
from games.core.rules import Rules


class TextRules(Rules[TextCardT]):
    board: Verbs
    play_zones = (FIELD,)

    def answer_labels(self, state: State) -> dict[str, str]:
        return labels(self.board, state)

    def judge_moves(self, state: State, piece: Piece, to: Zone) -> None:
        """A judge's move sets off no trigger."""
        board = self.board
        if piece.zone.name == FIELD:
            board.depart(state, piece)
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
                take_place(board, state, piece)
        state.index = None
        sources_left(board, state)
        refresh(board, state)
        for player in state.seats:
            if player.zones[DECK].count == 0:
                board.deck_shrank(state, player, False)
        self.recheck(state)
