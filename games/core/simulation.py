"""Random legal play with a game's sample cards."""

from collections.abc import Iterator, Mapping
from functools import cache
from itertools import product
from math import floor
from random import Random

from msgspec.structs import replace

from games.core.cards import CardT
from games.core.decks import ResolvedLine
from games.core.game import BadSetup, Game
from games.core.moves import GameMove
from games.core.referee import Referee
from games.core.rules import Rules
from games.core.samples import SampleDeck
from games.core.setup import Setup
from games.core.state import State

#: A game that is not over after this many moves is abandoned.
MAX_MOVES = 10_000
SEAT_NAMES = ("Ana", "Ben", "Cleo", "Dev", "Eli", "Fay", "Gus", "Hal")


def random_setups(
    game: Game[CardT], random: Random, seats: int, options: Mapping[str, str]
) -> Iterator[Setup]:
    """Yield dealt games forever, each between sample decks that may play together."""
    teams = game.seating(seats, game.read_options(options)).teams
    tables: list[list[tuple[str, ...]]] = [[]]
    if game.deck_rules:
        sides = {deck: _side_of_deck(game, deck) for deck in game.samples.decks}
        tables = [
            [deck.main for deck in decks]
            for decks in product(sides, repeat=seats)
            if not game.sides_problem([sides[deck] for deck in decks], teams)
        ]
        if not tables:
            raise BadSetup(f"The sample decks cannot fill {seats} seats.", "seats")

    @cache
    def checked(table: int) -> Setup:
        names, catalog = SEAT_NAMES[:seats], game.samples.catalog
        return game.set_up(names, catalog, options=options, seed="", decks=tables[table])

    while True:
        seed = f"{random.getrandbits(64):016x}"
        yield replace(checked(random.randrange(len(tables))), seed=seed)


def random_move(rules: Rules[CardT], state: State[CardT], random: Random) -> GameMove:
    moves = rules.legal_moves(state, rules.seats_to_act(state)[0])
    return moves[floor(random.random() * len(moves))]


def play_to_end(rules: Rules[CardT], state: State[CardT], random: Random) -> int:
    """Play random moves to the end, without writing a record. Return the number of moves."""
    acting, legal_moves, apply = rules.seats_to_act, rules.legal_moves, rules.apply
    chance = random.random
    for made in range(MAX_MOVES):
        if state.outcome:
            return made
        moves = legal_moves(state, acting(state)[0])
        apply(state, moves[floor(chance() * len(moves))])
    return MAX_MOVES


def play_to_end_recorded(referee: Referee[CardT], random: Random) -> int:
    """Play the same moves as `play_to_end`, and have the referee keep each step."""
    for made in range(MAX_MOVES):
        if referee.state.outcome:
            return made
        referee.make(random_move(referee.rules, referee.state, random))
    return MAX_MOVES


def _side_of_deck(game: Game[CardT], deck: SampleDeck) -> str:
    assert game.deck_rules is not None
    lines = [ResolvedLine(name, 1, card=game.samples.catalog.find(name)) for name in deck.main]
    return game.deck_rules.judge(lines, game.deck_rules.formats[0]).side
