"""The bots. They work for any game, using only its legal moves and `Rules.evaluate`."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from math import inf
from random import Random
from time import monotonic
from typing import Any, Protocol

from msgspec.structs import astuple

from games.bots.knowledge import SeatKnowledge
from games.core.cards import CardData, CardT
from games.core.game import Game
from games.core.moves import GameMove
from games.core.pieces import Piece, SeatState
from games.core.rules import Rules
from games.core.simulation import random_move
from games.core.snapshots import copy_state
from games.core.state import State

#: The bonus for a won game, added to the position's score.
VICTORY = 30.0
#: To score a move, a bot explores this many of its own answers to cards, and this many options
#: each.
_QUESTIONS_WEIGHED = 2
_OPTIONS_WEIGHED = 8


class Bot(Protocol):
    def move(self, game: Game[CardT], state: State[CardT], seat: int, random: Random) -> GameMove:
        """Return one of the seat's legal moves, chosen without looking at any secret."""


class RandomBot:
    def move(self, game: Game[CardT], state: State[CardT], seat: int, random: Random) -> GameMove:
        return random.choice(game.rules.legal_moves(state, seat))


@dataclass(frozen=True)
class LookaheadBot:
    """A bot that tries each move in guessed positions, plays on at random, and scores the result.

    Every move is tried with the same positions and the same luck. Each stage drops the worse half.
    """

    #: How many random moves follow the move that is tried.
    depth: int
    #: How many tries are shared among the moves. Each move gets at least one.
    tries: int
    #: The time limit, after which the bot makes the best move found so far.
    seconds: float = float("inf")

    def move(self, game: Game[CardT], state: State[CardT], seat: int, random: Random) -> GameMove:
        moves = game.rules.legal_moves(state, seat)
        if len(moves) == 1:
            return moves[0]
        return moves[self._choose(SeatKnowledge(game, state, seat), moves, random)]

    def _choose(
        self, knowledge: SeatKnowledge[Any], moves: Sequence[GameMove], random: Random
    ) -> int:
        """Return the best move's index. Each is scored only in the guesses that allow it."""
        deadline = monotonic() + self.seconds
        running = random.sample(range(len(moves)), len(moves))
        keys, scores = list(map(move_key, moves)), {place: list[float]() for place in running}

        def mean(place: int) -> float:
            return sum(scores[place]) / len(scores[place]) if scores[place] else -inf

        stages = (len(moves) - 1).bit_length() if self.tries else 1
        for _ in range(stages):
            for _ in range(max(1, self.tries // (stages * len(running)))):
                world, luck = knowledge.guess_position(random), random.random()
                there = knowledge.rules.legal_moves(world, knowledge.seat)
                places = {move_key(move): place for place, move in enumerate(there)}
                for place in running:
                    if (found := places.get(keys[place])) is not None:
                        scores[place].append(self._try(knowledge, copy_state(world), found, luck))
                    # With very many moves, time may run out before each has had its first try.
                    if len(scores[place]) == 1 and monotonic() > deadline:
                        break
                if monotonic() > deadline:
                    return max(running, key=mean)
            running.sort(key=mean, reverse=True)
            del running[(len(running) + 1) // 2 :]
        return running[0]

    def _try(
        self, knowledge: SeatKnowledge[Any], world: State[Any], place: int, luck: float
    ) -> float:
        rules, seat = knowledge.rules, knowledge.seat
        rules.apply(world, rules.legal_moves(world, seat)[place])
        random = Random(luck)
        for _ in range(self.depth):
            if world.outcome or (world.paused and rules.seats_to_act(world)[0] == seat):
                break
            rules.apply(world, random_move(rules, world, random))
        return _score(rules, world, seat, random, _QUESTIONS_WEIGHED)


def gain_from(rules: Rules[Any], world: State[Any], move: GameMove, random: Random) -> float:
    """Return how much better the position is after this move than with no move at all."""
    place = list(map(move_key, rules.legal_moves(world, move.seat))).index(move_key(move))
    after = _score_after(rules, copy_state(world), move.seat, place, random, _QUESTIONS_WEIGHED)
    return after - _score(rules, copy_state(world), move.seat, random, 0)


def _score(rules: Rules[Any], world: State[Any], seat: int, random: Random, weigh: int) -> float:
    """Return the position's score after everything pending has resolved and been answered."""
    while not world.outcome:
        question = world.paused.question if world.paused else None
        if question and question.seat == seat and weigh:
            count = len(rules.legal_moves(world, seat))
            places = random.sample(range(count), min(count, _OPTIONS_WEIGHED))
            return max(
                _score_after(rules, copy_state(world), seat, n, random, weigh - 1) for n in places
            )
        move = random_move(rules, world, random) if question else rules.default_move(world)
        if not move:
            break
        rules.apply(world, move)
    worth = rules.evaluate(world, seat)
    if world.outcome and seat not in world.outcome.tied:
        worth += VICTORY if seat in world.outcome.winners else -VICTORY
    return worth


def _score_after(
    rules: Rules[Any], world: State[Any], seat: int, place: int, random: Random, weigh: int
) -> float:
    rules.apply(world, rules.legal_moves(world, seat)[place])
    return _score(rules, world, seat, random, weigh)


def move_key(part: object) -> Hashable:
    """Return a key that identifies a move in any copy of the position."""
    if isinstance(part, GameMove):
        return type(part), move_key(astuple(part))
    if isinstance(part, tuple):
        return tuple(map(move_key, part))
    if isinstance(part, Piece | SeatState):
        return part.scope, part.id
    return part.name if isinstance(part, CardData) else part


BOTS: dict[str, Bot] = {
    "random": RandomBot(),
    # This bot looks one move ahead, once, so it is fast enough for thousands of games.
    "greedy": LookaheadBot(depth=0, tries=0),
    "lookahead": LookaheadBot(depth=4, tries=600, seconds=0.5),
}
