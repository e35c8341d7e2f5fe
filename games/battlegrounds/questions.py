"""What the game's own rules ask a seat: a new target, a defence, a revival, a last word."""

from msgspec.structs import replace

from games.battlegrounds import log
from games.battlegrounds import refusals as no
from games.battlegrounds.abilities import activate, refusal_to_activate
from games.battlegrounds.chain import (
    defences,
    last_link,
    new_targets,
    redirect,
    replace_last_link,
    strike,
    why_not_defend,
)
from games.battlegrounds.defeats import VERBS, defeat, revivals, revive, why_not_revive
from games.battlegrounds.ladder import names
from games.battlegrounds.leaving import check_losses
from games.battlegrounds.links import pay_further_costs, responders
from games.battlegrounds.moves import PASS, Defend, Revive
from games.battlegrounds.position import (
    DEFEND,
    LAST_WORD,
    REDIRECT,
    REVIVE,
    Piece,
    State,
    Task,
    TaskKind,
    fielded,
    finish_task,
)
from games.battlegrounds.verbs import is_beaten
from games.core import pieces
from games.core.language.asking import CHOOSE
from games.core.language.phrases import Occurrence
from games.core.language.triggers import signal, work_of
from games.core.moves import Answer, GameMove, SimpleMove

#: The move that answers each question. To all but the first, a pass is an answer too.
ANSWERS: dict[TaskKind, type[GameMove]] = {REDIRECT: Answer, DEFEND: Defend, REVIVE: Revive}


def is_optional(task: Task) -> bool:
    return task.kind != REDIRECT


def needs_no_answer(state: State, task: Task) -> bool:
    """Its seat has left, or there is no revival to be had any more."""
    if state.seats[task.seat].values["out"]:
        return True
    entity = fielded(state, task.entity)
    return task.kind == REVIVE and not (entity and is_beaten(entity) and revivals(state, entity))


def _entity(state: State, task: Task) -> Piece:
    assert task.entity is not None
    return state.pieces[task.entity.id]


def wording(state: State, task: Task) -> str:
    """What the seat must do, to follow "must"."""
    if task.kind == REDIRECT:
        return f"choose a new target: {names(new_targets(state, last_link(state)), 'or')}"
    if task.kind == LAST_WORD:
        return "apply their manual card before anyone goes out, or pass"
    name = _entity(state, task).name
    return f"defend with {name}, or pass" if task.kind == DEFEND else f"revive {name}, or pass"


def answers(state: State, task: Task) -> list[GameMove]:
    seat = task.seat
    if task.kind == REDIRECT:
        return [Answer(seat, CHOOSE, target) for target in new_targets(state, last_link(state))]
    if task.kind == LAST_WORD:
        return [SimpleMove(seat, PASS)]
    return [
        *(defences if task.kind == DEFEND else revivals)(state, _entity(state, task)),
        SimpleMove(seat, PASS),
    ]


def check_answer(state: State, task: Task, move: GameMove) -> None:
    player = state.seats[move.seat]
    if isinstance(move, Answer):
        link = last_link(state)
        if move.option not in (choices := new_targets(state, link)):
            raise no.NOT_REDIRECTED.refusal(state.cards[link.card], guards=names(choices, "or"))
    elif isinstance(move, Defend):
        if move.entity is not _entity(state, task):
            raise no.NOT_ATTACKED.refusal(_entity(state, task).card)
        if why := why_not_defend(state, move.holder, move.number):
            raise refusal_to_activate(state, why, player, move.holder, move.number)
    elif isinstance(move, Revive):
        if move.entity is not _entity(state, task):
            raise no.QUESTION.refusal(asked=player.name, what=wording(state, task))
        why = why_not_revive(state, move.entity, move.holder, move.number)
        if why is no.CANNOT_REVIVE:
            raise why.refusal(move.holder.card, target=move.entity.card.name)
        if why:
            raise refusal_to_activate(state, why, player, move.holder, move.number)


def answer(state: State, task: Task, move: GameMove) -> None:
    finish_task(state)
    if isinstance(move, Answer):
        target = move.option
        if not isinstance(target, pieces.Piece | pieces.SeatState):
            raise no.QUESTION.refusal(asked=state.seats[task.seat].name, what=wording(state, task))
        redirect(state, target, forced=target not in new_targets(state, last_link(state)))
    elif isinstance(move, Defend):
        _defend(state, move)
    elif isinstance(move, Revive):
        revive(state, _entity(state, task))
        player = state.seats[move.seat]
        pay_further_costs(
            state, activate(VERBS, state, player, move.holder, move.number, attack=False)
        )
    work_of(state)


def _defend(state: State, move: Defend) -> None:
    """It waits beside the attack, and all may respond to it."""
    entity, holder, attack = move.entity, move.holder, last_link(state)
    forced = bool(why_not_defend(state, holder, move.number))
    state.log(
        log.DEFENDS if holder is entity else log.DEFENDS_ARMED,
        entity.mention,
        details=(holder.name,),
    )
    defence = activate(VERBS, state, state.seats[move.seat], holder, move.number, attack=False)
    replace_last_link(state, replace(attack, defence=replace(defence, forced=forced)))
    state.set(state, {"waiting": responders(state, move.seat)})
    pay_further_costs(state, defence)
    signal(VERBS, state, Occurrence.DEFENDS, entity, fielded(state, attack.actor))


def decline(state: State, task: Task) -> None:
    """An attack whose seat has left finds its new target by itself."""
    finish_task(state)
    work_of(state)
    if task.kind == LAST_WORD:
        check_losses(state, final=not state.seats[task.seat].values["out"])
    elif task.kind == DEFEND and not state.seats[task.seat].values["out"]:
        strike(state)
    elif task.kind == REVIVE and (entity := fielded(state, task.entity)):
        if is_beaten(entity):
            defeat(state, [entity])
        else:
            state.set(entity, {"fallen": 0})


def withdraw_questions(state: State) -> None:
    """The position has changed under them. Those that still stand are asked again."""
    tasks = state.values["tasks"]
    if (kept := tuple(task for task in tasks if task.kind == REVIVE)) != tasks:
        state.set(state, {"tasks": kept})
