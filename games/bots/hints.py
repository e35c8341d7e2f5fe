"""Suggests a move and says why. It works on guesses at the hidden cards, never on the real ones."""

from dataclasses import dataclass
from random import Random
from typing import Any

from games.bots.effects import Effects, is_loss
from games.bots.knowledge import SeatKnowledge
from games.bots.players import LookaheadBot, gain_from, move_key
from games.core.advice import Trial
from games.core.cards import CardData, CardT
from games.core.errors import IllegalMove, MoveRefusal, RuleSource
from games.core.events import CardDrawn, DiceRolled, seat_audience
from games.core.game import AnyGame, Game
from games.core.moves import Answer, GameMove, SimpleMove
from games.core.pieces import Piece
from games.core.snapshots import copy_state
from games.core.state import State
from games.core.views import build_view
from games.core.work_limit import limit_work

#: How many tries the moves share, and for how many seconds at most. In haste each has one try.
TRIES, SECONDS, SECONDS_IN_HASTE = 200, 0.1, 0.02
#: A reason must hold in this many guesses.
GUESSES = 4
MAX_CLAUSES, MAX_LENGTH = 3, 130
#: The work limit for one hint: see `games.core.work_limit`.
MAX_WORK = 200_000
#: The moves that do nothing but go on, the one that goes furthest first.
_IDLE_VERBS = ("end", "next", "pass")
_NOTHING = 1e-6


@dataclass(frozen=True)
class Hint:
    move: GameMove
    title: str
    reason: str


def find_hint(game: Game[CardT], state: State[CardT], seat: int, *, hasty: bool = False) -> Hint:
    """Return a hint for a seat that has a move to make in a dealt game."""
    rules, advice, random = game.rules, game.advice, Random(0)
    bot = LookaheadBot(advice.foresight, *((0, SECONDS_IN_HASTE) if hasty else (TRIES, SECONDS)))
    knowledge = SeatKnowledge(game, state, seat)
    with limit_work(MAX_WORK, _too_much_work):
        guesses = [knowledge.guess_position(random) for _ in range(GUESSES)]
        usual = advice.rule_of_thumb(rules, guesses[0], seat)
        move = usual and _same_move(game, state, usual)
        move = move or _unless_pointless(game, guesses, bot.move(game, state, seat, random))
        trials = [trial for guess in guesses if (trial := _try(game, guess, move))]
    return Hint(move, advice.title(rules, guesses[0], move), _explain(game, move, trials))


def _unless_pointless(game: AnyGame, guesses: list[State[Any]], move: GameMove) -> GameMove:
    """Return the move, or a pass if it gains nothing. A bot would make it just to put that off."""
    rules, legal = game.rules, game.rules.legal_moves(guesses[0], move.seat)
    idle = [each for verb in _IDLE_VERBS if (each := SimpleMove(move.seat, verb)) in legal]
    if not idle or game.advice.foresight:
        return move
    allowing = [] if move in idle else [each for each in guesses if _same_move(game, each, move)]
    gain = sum(gain_from(rules, guess, move, Random(0)) for guess in allowing)
    return move if gain > _NOTHING else idle[0]


def _too_much_work() -> MoveRefusal:
    message = "These cards set off more than the hall will work out for a hint."
    return IllegalMove(message, "too-much", RuleSource.RULING)


def _same_move(game: AnyGame, state: State[Any], move: GameMove) -> GameMove | None:
    key = move_key(move)
    return next((m for m in game.rules.legal_moves(state, move.seat) if move_key(m) == key), None)


def _try(game: AnyGame, before: State[Any], move: GameMove) -> tuple[Trial[Any], bool] | None:
    """Return the move's trial, and whether it had to wait for passes."""
    rules, after, waited = game.rules, copy_state(before), False
    if (there := _same_move(game, after, move)) is None:
        return None
    rules.apply(after, there)
    while not after.outcome and (pending := game.advice.pending_move(after, move.seat)):
        rules.apply(after, pending)
        waited |= pending.seat != move.seat
    views = (build_view(rules, each, seat_audience(move.seat)) for each in (before, after))
    effects = Effects(game, move, *views).clauses()
    question = after.paused and after.paused.question
    if question and question.seat == move.seat and not after.outcome:
        effects.append(f"you then {question.words}")
    return Trial(rules, move, before, after, effects), waited


def _explain(game: AnyGame, move: GameMove, tried: list[tuple[Trial[Any], bool]]) -> str:
    told = [game.advice.reasons(trial) for trial, _ in tried] or [[]]
    clauses = [clause for clause in told[0] if all(clause in others for others in told)]
    if not clauses:
        text = "" if isinstance(move, Answer) else _what_the_card_says(move)
        return text or "None of your other choices leaves you better off."
    trial, waited = tried[0]
    sentence = _joined(_shortened(clauses))
    if isinstance(move, Answer) and all(map(is_loss, clauses)):
        return f"No choice costs you less: {sentence}."
    if clauses[0] in trial.effects and _took_luck(trial.after):
        return f"With luck, {sentence}."
    if clauses[0] in trial.effects and waited and game.advice.proviso:
        return f"{game.advice.proviso} {sentence}."
    return f"{sentence[0].upper()}{sentence[1:]}."


def _shortened(clauses: list[str]) -> list[str]:
    """Drop the last clauses until the rest fit a phone. What the move costs is dropped last."""
    first, *rest = clauses
    while rest and (len(rest) >= MAX_CLAUSES or len(_joined([first, *rest])) > MAX_LENGTH):
        gains = [clause for clause in rest if not is_loss(clause)]
        rest.remove((gains or rest)[-1])
    return [first, *rest]


def _took_luck(state: State[Any]) -> bool:
    """Return whether dice were rolled for anything but cards that went to a hand."""
    rolls = sum(isinstance(event, DiceRolled) for event in state.events)
    drawn = (event for event in state.events if isinstance(event, CardDrawn))
    return rolls > sum(state.zones[event.zone].name in ("hand", "deck") for event in drawn)


def _what_the_card_says(move: GameMove) -> str:
    cards = [part.card if isinstance(part, Piece) else part for part in move.phrase().subjects]
    text = next((card.text for card in cards if isinstance(card, CardData)), "")
    return f"It says: “{' '.join(text.split())}”" if 0 < len(text) < 120 else ""


def _joined(clauses: list[str]) -> str:
    """Join clauses into a sentence, without saying "it" twice running."""
    shortened = [
        clause.removeprefix("it ") if place and clauses[place - 1].startswith("it ") else clause
        for place, clause in enumerate(clauses)
    ]
    *first, last = shortened
    return f"{', '.join(first)}, and {last}" if first else last


class HintFollower:
    """A bot that does what each hint says, to measure how good the hints are."""

    def move(self, game: Game[CardT], state: State[CardT], seat: int, random: Random) -> GameMove:
        return find_hint(game, state, seat).move
