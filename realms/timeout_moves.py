from typing import Any

from games.core.moves import GameMove, SimpleMove
from games.core.rules import Rules
from games.core.state import State

#: The verbs that change the game least, in order of preference.
_PASSIVE_VERBS = ("pass", "decline", "keep", "next", "end", "draw")


def timeout_move(rules: Rules[Any], state: State[Any], seat: int) -> GameMove:
    """Return a move for a seat that is out of time: a pass if legal, else the first legal move."""
    moves = rules.legal_moves(state, seat)
    quiet = (rules.default_move(state), *(SimpleMove(seat, verb) for verb in _PASSIVE_VERBS))
    return next((move for move in quiet if move and move in moves), moves[0])
