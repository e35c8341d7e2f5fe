"""The bots. None knows a game: each has the legal moves, and its rules' `evaluate`."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from math import inf
from random import Random
from time import monotonic
from typing import Any, Protocol

from msgspec.structs import astuple

from games.bots.knowledge import Knowledge
from games.core.cards import CardData, CardT
from games.core.game import Game
from games.core.moves import GameMove
from games.core.pieces import Piece, SeatState
from games.core.rules import Rules
from games.core.simulation import random_move
from games.core.snapshots import copy_state
from games.core.state import State

#: What a won game is worth on top of its position.
VICTORY = 30.0
#: In judging one move, it weighs up so many of its own answers to cards, and so many options each.
_QUESTIONS_WEIGHED = 2
_OPTIONS_WEIGHED = 8


class BotPlayer(Protocol):
    def move(self, game: Game[CardT], state: State[CardT], seat: int, random: Random) -> GameMove:
        """One of the seat's legal moves, chosen without regard to any secret of `state`."""


class RandomBot:
    def move(self, game: Game[CardT], state: State[CardT], seat: int, random: Random) -> GameMove:
        return random.choice(game.rules.legal_moves(state, seat))


@dataclass(frozen=True)
class LookaheadBot:
    """Tries each move in imagined positions, plays on at random for a while, and judges the result.

    Every move meets the same positions and the same luck. The worse half is dropped as it goes.
    """

    #: How many moves it plays on.
    depth: int
    #: How many tries it shares among its moves. Each gets one at least.
    tries: int
    #: On a slow or busy machine it stops early, with the best so far.
    seconds: float = float("inf")

    def move(self, game: Game[CardT], state: State[CardT], seat: int, random: Random) -> GameMove:
        moves = game.rules.legal_moves(state, seat)
        if len(moves) == 1:
            return moves[0]
        return moves[self._choose(Knowledge(game, state, seat), moves, random)]

    def _choose(self, knowledge: Knowledge[Any], moves: Sequence[GameMove], random: Random) -> int:
        """A move is judged in those imagined positions that allow it, as a search may not."""
        deadline = monotonic() + self.seconds
        running = random.sample(range(len(moves)), len(moves))
        keys, scores = list(map(_key, moves)), {place: list[float]() for place in running}

        def mean(place: int) -> float:
            return sum(scores[place]) / len(scores[place]) if scores[place] else -inf

        stages = (len(moves) - 1).bit_length() if self.tries else 1
        for _ in range(stages):
            for _ in range(max(1, self.tries // (stages * len(running)))):
                world, luck = knowledge.imagine(random), random.random()
                there = knowledge.rules.legal_moves(world, knowledge.seat)
                places = {_key(move): place for place, move in enumerate(there)}
                for place in running:
                    if (found := places.get(keys[place])) is not None:
                        scores[place].append(self._try(knowledge, copy_state(world), found, luck))
                if monotonic() > deadline:
                    return max(running, key=mean)
            running.sort(key=mean, reverse=True)
            del running[(len(running) + 1) // 2 :]
        return running[0]

    def _try(self, knowledge: Knowledge[Any], world: State[Any], place: int, luck: float) -> float:
        rules, seat = knowledge.rules, knowledge.seat
        rules.apply(world, rules.legal_moves(world, seat)[place])
        random = Random(luck)
        for _ in range(self.depth):
            if world.outcome or (world.paused and rules.seats_to_act(world)[0] == seat):
                break
            rules.apply(world, random_move(rules, world, random))
        return _worth(rules, world, seat, random, _QUESTIONS_WEIGHED)


def _worth(rules: Rules[Any], world: State[Any], seat: int, random: Random, weigh: int) -> float:
    """What is waiting to resolve is part of the position, with the answers that it needs."""
    while not world.outcome:
        question = world.paused.question if world.paused else None
        if question and question.seat == seat and weigh:
            count = len(rules.legal_moves(world, seat))
            places = random.sample(range(count), min(count, _OPTIONS_WEIGHED))
            return max(
                _worth_after(rules, copy_state(world), seat, n, random, weigh - 1) for n in places
            )
        if not (
            move := random_move(rules, world, random) if question else rules.default_move(world)
        ):
            break
        rules.apply(world, move)
    worth = rules.evaluate(world, seat)
    if world.outcome and seat not in world.outcome.tied:
        worth += VICTORY if seat in world.outcome.winners else -VICTORY
    return worth


def _worth_after(
    rules: Rules[Any], world: State[Any], seat: int, place: int, random: Random, weigh: int
) -> float:
    rules.apply(world, rules.legal_moves(world, seat)[place])
    return _worth(rules, world, seat, random, weigh)


def _key(part: object) -> Hashable:
    """What a move is, in any copy of the position."""
    if isinstance(part, GameMove):
        return type(part), _key(astuple(part))
    if isinstance(part, tuple):
        return tuple(map(_key, part))
    if isinstance(part, Piece | SeatState):
        return part.scope, part.id
    return part.name if isinstance(part, CardData) else part


BOTS: dict[str, BotPlayer] = {
    "random": RandomBot(),
    # It looks one move ahead, once, and so is quick enough to play thousands of games.
    "greedy": LookaheadBot(depth=0, tries=0),
    "lookahead": LookaheadBot(depth=4, tries=600, seconds=0.5),
}
