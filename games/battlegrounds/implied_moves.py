"""Infers the passes, and the ends of phases and turns, that nobody says at a physical table."""

from collections.abc import Sequence
from enum import IntEnum

from games.battlegrounds import moves as m
from games.battlegrounds.cards import BattleCard
from games.battlegrounds.combat import forced_attackers
from games.battlegrounds.defeats import ACTIONS
from games.battlegrounds.notation import simple_move_in
from games.battlegrounds.position import State, in_turn_order, next_task
from games.battlegrounds.questions import is_optional
from games.battlegrounds.terms import BATTLE, RESOLUTION, UPKEEP
from games.battlegrounds.upkeep import unpaid_cards
from games.core.errors import IllegalMove, MoveRefusal
from games.core.language import questions
from games.core.language.answers import current_question, default_answer
from games.core.moves import GameMove, SimpleMove
from games.core.notation import MoveLine
from games.core.rules import Rules
from games.core.snapshots import copy_state


class _Fit(IntEnum):
    """How well a line suits a moment of the game, the best first."""

    LEGAL = 0
    #: Legal as a response, but the player may just as well mean it for afterwards.
    EARLY = 1
    REFUSED = 2
    WRONG_PHASE = 3
    WRONG_MOMENT = 4


_MISFITS = {
    "phase": _Fit.WRONG_PHASE,
    **dict.fromkeys(("turn", "priority", "question"), _Fit.WRONG_MOMENT),
}


def has_open_question(state: State) -> bool:
    return bool(state.values["tasks"] or current_question(state))


def implied_pass(state: State) -> GameMove | None:
    """Return the pass of whoever may respond, defend or revive, or the "no" to a card's offer."""
    if current_question(state):
        return default_answer(ACTIONS, state)
    if task := next_task(state):
        return SimpleMove(task.seat, m.PASS) if is_optional(task) else None
    waiting = state.values["waiting"]
    return SimpleMove(waiting[0], m.PASS) if waiting else None


def default_move(state: State) -> GameMove | None:
    """Return a pass or the end of a phase, but never one that ends a turn or skips upkeep."""
    values = state.values
    if values["waiting"] or has_open_question(state):
        return implied_pass(state)
    active, phase = state.seats[values["active"]], values["phase"]
    must_attack = phase == BATTLE and forced_attackers(state, active)
    if phase == RESOLUTION or must_attack or unpaid_cards(active):
        return None
    return SimpleMove(active.id, m.NEXT)


def move_implied_by(rules: Rules[BattleCard], state: State, line: MoveLine) -> GameMove | None:
    """Return the first move towards the earliest moment at which the line is legal.

    A line that is never legal is taken to the moment at which its refusal is most helpful.
    """
    word = simple_move_in(line)
    if word in (m.CONCEDE, m.DECKOUT) or state.seats[line.seat].values["out"]:
        return None
    if word in (m.PASS, m.PASS_TURN):
        if word == m.PASS and (question := current_question(state)):
            return implied_pass(state) if question.seat != line.seat else None
        further_on = line.seat in state.values["waiting"][1:] and not has_open_question(state)
        return implied_pass(state) if further_on and word == m.PASS else None
    best = here = _fit(rules, state, line)
    first = _next_skippable_move(state, line, best)
    if here is _Fit.LEGAL or first is None:
        return None
    ahead = copy_state(state)
    step: GameMove | None = first
    too_early = here is _Fit.REFUSED and not _readings(rules, state, line)
    while step and best is not _Fit.LEGAL:
        rules.apply(ahead, step)
        if ahead.outcome or ahead.seats[line.seat].values["out"]:
            return first if best > _Fit.REFUSED or best < here else None
        if too_early and _readings(rules, ahead, line):
            return first  # The line names a card that appears only once the chain resolves.
        best = min(best, _fit(rules, ahead, line))
        step = _next_skippable_move(ahead, line, best)
    stopped_by_question = best is _Fit.WRONG_MOMENT and has_open_question(ahead)
    return first if best < here or stopped_by_question else None


def _next_skippable_move(state: State, line: MoveLine, best: _Fit) -> GameMove | None:
    """Return the next move that players may leave unsaid, giving up a turn only as a last resort.

    A line that is refused now may be meant for its player's own turn, so it ends another's turn.
    """
    if line.verb in ("defend", "revive"):
        return implied_pass(state)
    if step := default_move(state):
        return step
    active, phase = state.values["active"], state.values["phase"]
    if best < _Fit.REFUSED or has_open_question(state) or line.verb == "respond" or phase == BATTLE:
        return None
    if phase == UPKEEP:
        own = active == line.seat and (best is _Fit.REFUSED or line.verb in questions.VERBS)
        return None if own else SimpleMove(active, m.NEXT)
    return None if active == line.seat else SimpleMove(active, m.END)


def _readings(rules: Rules[BattleCard], state: State, line: MoveLine) -> Sequence[GameMove]:
    try:
        return rules.read(state, line)
    except MoveRefusal:
        return ()


def _fit(rules: Rules[BattleCard], state: State, line: MoveLine) -> _Fit:
    if not (readings := _readings(rules, state, line)):
        return _Fit.REFUSED
    fits = []
    for move in readings:
        try:
            rules.check(state, move)
        except IllegalMove as refusal:
            fits.append(_MISFITS.get(refusal.rule, _Fit.REFUSED))
        else:
            fits.append(_Fit.EARLY if _may_be_early(state, line, move) else _Fit.LEGAL)
    if min(fits) is _Fit.REFUSED and _may_be_early(state, line, readings[0]):
        return _Fit.WRONG_PHASE
    return min(fits)


def _may_be_early(state: State, line: MoveLine, move: GameMove) -> bool:
    if line.verb == "respond" or not (isinstance(move, m.Play | m.UseAbility) and move.responds):
        return False
    active = state.values["active"]
    is_next = state.values["ending"] == "turn" and line.seat == in_turn_order(state, active)[0]
    return line.seat == active or is_next
