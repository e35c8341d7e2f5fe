"""Whether it is the moment for a move: whose turn, which phase, and what is waiting."""

from games.battlegrounds import moves as m
from games.battlegrounds import refusals as no
from games.battlegrounds.combat import bound_to_attack
from games.battlegrounds.ladder import names
from games.battlegrounds.position import Player, State, next_task
from games.battlegrounds.questions import ANSWERS, is_optional, wording
from games.battlegrounds.terms import BATTLE, DEPLOYMENT, EFFECT, RESOLUTION, UPKEEP
from games.battlegrounds.upkeep import dues
from games.core.language.answers import ensure_asked, question_in
from games.core.moves import GameMove, SimpleMove

#: The one phase in which each of these is made, and how to say so.
_PHASES = {
    m.Attack: (BATTLE, "Attacks are made"),
    m.Equip: (DEPLOYMENT, "Armaments are given and moved"),
    m.Pay: (UPKEEP, "Upkeep is paid"),
}
_ANSWERING = frozenset(ANSWERS.values())


def is_word(move: GameMove, *verbs: str) -> bool:
    return isinstance(move, SimpleMove) and move.verb in verbs


def ensure_possible(state: State, player: Player, move: GameMove) -> None:
    """What not even a judge can force: a question comes first, and only a question is answered."""
    if state.paused and question_in(state):
        ensure_asked(state, move)
    elif state.values["tasks"] and (task := next_task(state)):
        passes = is_optional(task) and is_word(move, m.PASS)
        if task.seat != player.id or not (passes or type(move) is ANSWERS.get(task.kind)):
            asked = state.seats[task.seat].name
            raise no.QUESTION.refusal(asked=asked, what=wording(state, task))
    elif type(move) in _ANSWERING:
        raise no.NOT_ASKED.refusal(player=player.name, verb=move.phrase().verb)
    elif isinstance(move, SimpleMove):
        if move.verb == m.PASS:
            _ensure_may_respond(state, player)
        elif state.values["waiting"] and move.verb in (m.NEXT, m.END, m.END_NOW):
            raise no.UNRESOLVED.refusal()


def ensure_timely(state: State, player: Player, move: GameMove) -> None:
    """For any move that neither answers a question nor passes."""
    values = state.values
    if isinstance(move, m.Play | m.Use) and move.responds:
        _ensure_may_respond(state, player)
        return
    if player.id != values["active"]:
        raise no.TURN.refusal(player=player.name, active=state.seats[values["active"]].name)
    if values["waiting"]:
        raise no.UNRESOLVED.refusal()
    phase, ends = values["phase"], is_word(move, m.END, m.END_NOW)
    deploys = isinstance(move, m.Play) and move.card.type != EFFECT and not move.card.timing
    if (ends or deploys or isinstance(move, m.Attack | m.Equip)) and (unpaid := dues(player)):
        raise no.UNPAID.refusal(player=player.name, dues=names(unpaid))
    wanted, what = _PHASES.get(m.Pay if is_word(move, m.PAY_ALL) else type(move), (phase, ""))
    if phase != wanted:
        raise no.PHASE.refusal(what=what, wanted=wanted, phase=phase)
    if ends and phase not in (BATTLE, RESOLUTION):
        raise no.TOO_EARLY.refusal()
    leaves_battle = phase == BATTLE and (ends or is_word(move, m.NEXT))
    if leaves_battle and (bound := bound_to_attack(state, player)):
        raise no.MUST_ATTACK.refusal(entities=names(bound))


def _ensure_may_respond(state: State, player: Player) -> None:
    waiting = state.values["waiting"]
    if player.id not in waiting:
        raise no.NOTHING_WAITS.refusal(player=player.name)
    if player.id != waiting[0]:
        raise no.PRIORITY.refusal(asked=state.seats[waiting[0]].name)
