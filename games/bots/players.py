"""The bots. None knows a game: each has the legal moves, and its rules' `evaluate`."""

from dataclasses import dataclass
from random import Random
from time import monotonic
from typing import Any, Protocol

from games.bots.imagining import Knowledge
from games.core.cards import CardT
from games.core.game import Game
from games.core.moves import Move
from games.core.simulation import random_move
from games.core.snapshots import copy
from games.core.state import State

#: What a won game is worth on top of its position.
VICTORY = 30.0


class Bot(Protocol):
    def move(self, game: Game[CardT], state: State[CardT], seat: int, random: Random) -> Move:
        """One of the seat's legal moves, chosen without regard to any secret of `state`."""


class RandomBot:
    def move(self, game: Game[CardT], state: State[CardT], seat: int, random: Random) -> Move:
        assert game.rules is not None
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

    def move(self, game: Game[CardT], state: State[CardT], seat: int, random: Random) -> Move:
        assert game.rules is not None
        moves = game.rules.legal_moves(state, seat)
        if len(moves) == 1:
            return moves[0]
        return moves[self._choose(Knowledge(game, state, seat), len(moves), random)]

    def _choose(self, knowledge: Knowledge[Any], moves: int, random: Random) -> int:
        """A place in the list of legal moves, which is the same in every imagined position."""
        deadline = monotonic() + self.seconds
        running = random.sample(range(moves), moves)
        scores = dict.fromkeys(running, 0.0)
        stages = (moves - 1).bit_length() if self.tries else 1
        for _ in range(stages):
            for _ in range(max(1, self.tries // (stages * len(running)))):
                world, luck = knowledge.imagine(random), random.random()
                for place in running:
                    scores[place] += self._try(knowledge, copy(world), place, luck)
                if monotonic() > deadline:
                    return max(running, key=scores.__getitem__)
            running.sort(key=scores.__getitem__, reverse=True)
            del running[(len(running) + 1) // 2 :]
        return running[0]

    def _try(self, knowledge: Knowledge[Any], world: State[Any], place: int, luck: float) -> float:
        rules, seat = knowledge.rules, knowledge.seat
        rules.apply(world, rules.legal_moves(world, seat)[place])
        random = Random(luck)
        for _ in range(self.depth):
            if world.outcome:
                break
            rules.apply(world, random_move(rules, world, random))
        # What is waiting to resolve is part of the position.
        while not world.outcome and (passing := rules.default_move(world)):
            rules.apply(world, passing)
        worth = rules.evaluate(world, seat)
        if world.outcome and seat not in world.outcome.tied:
            worth += VICTORY if seat in world.outcome.winners else -VICTORY
        return worth


BOTS: dict[str, Bot] = {
    "random": RandomBot(),
    # It looks one move ahead, once, and so is quick enough to play thousands of games.
    "greedy": LookaheadBot(depth=0, tries=0),
    "lookahead": LookaheadBot(depth=4, tries=600, seconds=0.5),
}
