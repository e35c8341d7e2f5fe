"""Random play at a physical table."""

from random import Random

from games.core.errors import MoveRefusal
from games.core.moves import write_move
from games.core.referee import Referee
from games.core.simulation import random_setups


def table_moves(game, games=6, *, listed=True):
    """Positions of random games at a physical table, each with the cards held and the next move."""
    random, catalog, rules = Random(game.key), game.samples.catalog, game.rules
    setups = random_setups(game, random, game.seatings[0].seats, dict(game.seatings[0].options))
    for _ in range(games):
        dealt = next(setups)
        setup = game.set_up(dealt.seats, catalog, decks=dealt.decks if listed else ())
        table = Referee.begin(game, setup, catalog)
        while not table.state.outcome and len(table.steps) < 250:
            seat = rules.seats_to_act(table.state)[0]
            names = sorted(set(dealt.decks[seat] or dealt.shared_deck))
            held = [catalog.find(name) for name in names]
            moves = list(rules.legal_moves(table.state, seat, held))
            random.shuffle(moves)
            move = next((m for m in moves if written(game, table.state, m)), None)
            if move is None:
                break
            if move != rules.default_move(table.state):
                yield table.state, held, move
            table.make(move)


def written(game, state, move_or_line):
    """The line that the hall would store, or None if it refuses."""
    line = move_or_line if isinstance(move_or_line, str) else write_move(state, move_or_line)
    try:
        step = Referee(game, state).submit(line, live=True)
    except MoveRefusal:
        return None
    return step and step.line
