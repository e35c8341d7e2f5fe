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
from games.core.checkpoints import Checkpoint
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
#: Scores that are closer than this differ only by rounding.
_TIE = 1e-6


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
                world, luck = knowledge.guess_in_place(random), random.random()
                legal = knowledge.rules.legal_moves(world, knowledge.seat)
                there, start = {move_key(move): move for move in legal}, Checkpoint(world)
                for place in running:
                    if (found := there.get(keys[place])) is not None:
                        scores[place].append(self._try(knowledge, world, found, luck))
                        start.restore()
                    # With very many moves, time may run out before each has had its first try.
                    if len(scores[place]) == 1 and monotonic() > deadline:
                        break
                if monotonic() > deadline:
                    return max(running, key=mean)
            running.sort(key=mean, reverse=True)
            del running[(len(running) + 1) // 2 :]
        return running[0]

    def _try(
        self, knowledge: SeatKnowledge[Any], world: State[Any], move: GameMove, luck: float
    ) -> float:
        rules, seat = knowledge.rules, knowledge.seat
        rules.apply(world, move)
        random = Random(luck)
        for _ in range(self.depth):
            if world.outcome or (world.paused and rules.seats_to_act(world)[0] == seat):
                break
            rules.apply(world, random_move(rules, world, random))
        return _score(rules, world, seat, random, _QUESTIONS_WEIGHED)


class GreedyBot:
    """A bot that makes the move that gains most at once, in one guessed position."""

    def move(self, game: Game[CardT], state: State[CardT], seat: int, random: Random) -> GameMove:
        rules = game.rules
        moves = rules.legal_moves(state, seat)
        if len(moves) == 1:
            return moves[0]
        gains = []
        for gain in rules.known_gains(state, moves):
            if gain is None:
                return self._try_moves(SeatKnowledge(game, state, seat), moves, random)
            gains.append(gain)
        return moves[_best_first(gains, random)[0]]

    def _try_moves(
        self, knowledge: SeatKnowledge[Any], moves: Sequence[GameMove], random: Random
    ) -> GameMove:
        rules, seat, world = knowledge.rules, knowledge.seat, knowledge.guess_in_place(random)
        there = rules.legal_moves(world, seat)
        known = list(rules.known_gains(world, there))
        now = rules.evaluate(world, seat) if any(gain is not None for gain in known) else 0
        start, scores = Checkpoint(world), []
        for move, gain in zip(there, known, strict=True):
            if gain is None:
                rules.apply(world, move)
                scores.append(_score(rules, world, seat, random, _QUESTIONS_WEIGHED))
                start.restore()
            else:
                scores.append(now + gain)
        knowledge.forget()
        for place in _best_first(scores, random):
            # The guess nearly always has the same moves, in the same order.
            key = move_key(there[place])
            for move in (*moves[place : place + 1], *moves):
                if move_key(move) == key:
                    return move
        return random.choice(moves)


def _best_first(scores: Sequence[float], random: Random) -> list[int]:
    """Return the places of the scores from the highest down, with ties in a random order."""
    chance = random.random
    blurred = [score + _TIE * chance() for score in scores]
    return sorted(range(len(scores)), key=blurred.__getitem__, reverse=True)


def gain_from(rules: Rules[Any], world: State[Any], move: GameMove, random: Random) -> float:
    """Return how much better the position is after this move than with no move at all."""
    world = copy_state(world)
    same = {move_key(each): each for each in rules.legal_moves(world, move.seat)}[move_key(move)]
    after = _best_score(rules, world, [same], random, _QUESTIONS_WEIGHED)
    return after - _score(rules, world, move.seat, random, 0)


def _score(rules: Rules[Any], world: State[Any], seat: int, random: Random, weigh: int) -> float:
    """Return the position's score after everything pending has resolved and been answered."""
    while not world.outcome:
        question = world.paused.question if world.paused else None
        if question and question.seat == seat and weigh:
            answers = rules.legal_moves(world, seat)
            answers = random.sample(answers, min(len(answers), _OPTIONS_WEIGHED))
            return _best_score(rules, world, answers, random, weigh - 1)
        move = random_move(rules, world, random) if question else rules.default_move(world)
        if not move:
            break
        rules.apply(world, move)
    worth = rules.evaluate(world, seat)
    if world.outcome and seat not in world.outcome.tied:
        worth += VICTORY if seat in world.outcome.winners else -VICTORY
    return worth


def _best_score(
    rules: Rules[Any], world: State[Any], moves: Sequence[GameMove], random: Random, weigh: int
) -> float:
    """Return the score after the best of one seat's moves, and leave the position as it was."""
    start, best = Checkpoint(world), -inf
    for move in moves:
        rules.apply(world, move)
        best = max(best, _score(rules, world, move.seat, random, weigh))
        start.restore()
    return best


def move_key(move: GameMove) -> Hashable:
    """Return a key that identifies a move in any copy of the position."""
    return type(move), _key_of(astuple(move))


def _key_of(parts: tuple[Any, ...]) -> Hashable:
    key: list[Hashable] = []
    for part in parts:
        kind = type(part)
        if kind is Piece or kind is SeatState:
            key.append((part.scope, part.id))
        elif isinstance(part, tuple):
            key.append(_key_of(part))
        else:
            key.append(part.name if isinstance(part, CardData) else part)
    return tuple(key)


BOTS: dict[str, Bot] = {
    "random": RandomBot(),
    # This bot is fast enough for thousands of games.
    "greedy": GreedyBot(),
    "lookahead": LookaheadBot(depth=4, tries=600, seconds=0.5),
}
