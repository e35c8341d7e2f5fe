"""The passes, and the ends of phases and turns, that nobody says aloud at a physical table."""

from collections.abc import Sequence
from enum import IntEnum

from games.battlegrounds import moves as m
from games.battlegrounds.cards import BattleCard
from games.battlegrounds.effects import RESOLUTION, UPKEEP
from games.battlegrounds.position import TURN_END, State, in_turn_order, question
from games.battlegrounds.questions import OPTIONAL
from games.battlegrounds.reading import word_of
from games.battlegrounds.turns import dues
from games.core.errors import IllegalMove, Refusal
from games.core.moves import Move, Word
from games.core.notation import Line
from games.core.rules import Rules
from games.core.snapshots import copy

_ANSWERS = ("defend", "revive", "choose", "discard")


class _Fit(IntEnum):
    """How well a line suits a moment, the best first."""

    LEGAL = 0
    #: Legal as a response, from a player who may as well mean it for afterwards.
    HASTY = 1
    REFUSED = 2
    WRONG_PHASE = 3
    WRONG_MOMENT = 4


_MISFITS = {
    "phase": _Fit.WRONG_PHASE,
    **dict.fromkeys(("turn", "priority", "question"), _Fit.WRONG_MOMENT),
}


def silence(state: State) -> Word | None:
    """The pass of whoever may respond, defend or revive."""
    if task := question(state):
        return Word(task.seat, m.PASS) if task.kind in OPTIONAL else None
    waiting = state.values["waiting"]
    return Word(waiting[0], m.PASS) if waiting else None


def lapse(state: State) -> Word | None:
    """A pass, or the end of a phase. Never the end of a turn, nor an upkeep left unpaid."""
    values = state.values
    if values["tasks"] or values["waiting"]:
        return silence(state)
    if values["phase"] == RESOLUTION or dues(state.seats[values["active"]]):
        return None
    return Word(values["active"], m.NEXT)


def before(rules: Rules[BattleCard], state: State, line: Line) -> Move | None:
    """The first step towards the earliest moment at which the line is legal.

    A line that is legal at none is taken to the moment at which its refusal says the most.
    """
    word = word_of(line)
    if word in (m.CONCEDE, m.DECKOUT) or state.seats[line.seat].values["out"]:
        return None
    if word in (m.PASS, m.PASS_TURN):
        further_on = line.seat in state.values["waiting"][1:] and not state.values["tasks"]
        return silence(state) if further_on and word == m.PASS else None
    best = here = _fit(rules, state, line)
    first = _step(state, line, best)
    if here is _Fit.LEGAL or first is None:
        return None
    ahead = copy(state)
    step: Word | None = first
    too_early = here is _Fit.REFUSED and not _readings(rules, state, line)
    while step and best is not _Fit.LEGAL:
        rules.apply(ahead, step)
        if ahead.outcome or ahead.seats[line.seat].values["out"]:
            return first if best > _Fit.REFUSED or best < here else None
        if too_early and _readings(rules, ahead, line):
            return first  # It names a card that is there only once the chain has resolved.
        best = min(best, _fit(rules, ahead, line))
        step = _step(ahead, line, best)
    stopped_by_question = best is _Fit.WRONG_MOMENT and question(ahead)
    return first if best < here or stopped_by_question else None


def _step(state: State, line: Line, best: _Fit) -> Word | None:
    """What may be left out next. A turn or an upkeep is given up only if nothing else will do."""
    if line.verb in _ANSWERS:
        return silence(state)
    if step := lapse(state):
        return step
    active = state.values["active"]
    if best <= _Fit.REFUSED or state.values["tasks"] or line.verb == "respond":
        return None
    if state.values["phase"] == UPKEEP:
        return Word(active, m.NEXT)
    return None if active == line.seat else Word(active, m.END)


def _readings(rules: Rules[BattleCard], state: State, line: Line) -> Sequence[Move]:
    try:
        return rules.read(state, line)
    except Refusal:
        return ()


def _fit(rules: Rules[BattleCard], state: State, line: Line) -> _Fit:
    if not (readings := _readings(rules, state, line)):
        return _Fit.REFUSED
    fits = []
    for move in readings:
        try:
            rules.check(state, move)
        except IllegalMove as refusal:
            fits.append(_MISFITS.get(refusal.rule, _Fit.REFUSED))
        else:
            fits.append(_Fit.HASTY if _is_hasty(state, line, move) else _Fit.LEGAL)
    if min(fits) is _Fit.REFUSED and _is_hasty(state, line, readings[0]):
        return _Fit.WRONG_PHASE
    return min(fits)


def _is_hasty(state: State, line: Line, move: Move) -> bool:
    if line.verb == "respond" or not (isinstance(move, m.Play | m.Use) and move.responds):
        return False
    active = state.values["active"]
    is_next = state.values["ending"] == TURN_END and line.seat == in_turn_order(state, active)[0]
    return line.seat == active or is_next
