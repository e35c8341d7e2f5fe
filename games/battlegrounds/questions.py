"""What a seat is asked in the middle of something: a target, a discard, a defence, a revival."""

from collections.abc import Sequence

from games.battlegrounds import refusals as no
from games.battlegrounds.abilities import activate, refusal_to_activate, why_not_activate
from games.battlegrounds.cards import BattleCard
from games.battlegrounds.chain import (
    defences,
    last_link,
    new_targets,
    redirect,
    strike,
    targets_of,
)
from games.battlegrounds.defeats import (
    count_the_fallen,
    defeat,
    is_beaten,
    revivals,
    revive,
    why_not_revive,
)
from games.battlegrounds.moves import PASS, Choose, Defend, Discard, Revive
from games.battlegrounds.position import (
    CONTINUE,
    CRYPT,
    DEFEND,
    DISCARD,
    HAND,
    REDIRECT,
    REVIVE,
    TRIGGER,
    Link,
    State,
    Target,
    Task,
    ability_of,
    fielded,
    finish_task,
    pointer,
)
from games.battlegrounds.resolving import carry_out
from games.battlegrounds.targets import ensure_aimed, names
from games.core.hidden import ensure_holds, produce
from games.core.moves import Move, Word

#: The move that answers each question.
ANSWERS = {TRIGGER: Choose, REDIRECT: Choose, DISCARD: Discard, DEFEND: Defend, REVIVE: Revive}
#: The questions to which a pass is an answer.
OPTIONAL = (DEFEND, REVIVE)


def work_on(state: State, task: Task) -> bool:
    """Does the first task if it needs no decision. False if it is a question."""
    if task.kind == TRIGGER:
        link = Link._make(task.link)
        targets = targets_of(state, link)
        if len(targets) > 1:
            return False
        finish_task(state)
        if targets or ability_of(state, link).aim is None:
            _fire(state, link, targets[0] if targets else None)
    elif task.kind == CONTINUE:
        finish_task(state)
        carry_out(state, Link._make(task.link), task.about)
        count_the_fallen(state)
    elif task.kind == DISCARD and not state.seats[task.seat].zones[HAND].pieces:
        finish_task(state)
    elif task.kind == REVIVE:
        entity = fielded(state, task.about)
        if entity and is_beaten(entity) and revivals(state, entity):
            return False
        decline(state, task)
    else:
        return False
    return True


def _fire(state: State, link: Link, target: Target | None) -> None:
    carry_out(state, link._replace(target=pointer(target)))
    count_the_fallen(state)


def wording(state: State, task: Task) -> str:
    """What the seat must do, to follow "must"."""
    if task.kind == TRIGGER:
        return f"choose a target for {Link._make(task.link).name}"
    if task.kind == REDIRECT:
        return f"choose a new target: {names(new_targets(state, last_link(state)), 'or')}"
    if task.kind == DISCARD:
        return f"discard {'a card' if task.about == 1 else f'{task.about} cards'}"
    name = state.pieces[task.about].card.name
    return f"defend with {name}, or pass" if task.kind == DEFEND else f"revive {name}, or pass"


def answers(state: State, task: Task, might_hold: Sequence[BattleCard]) -> list[Move]:
    seat = task.seat
    if task.kind == DISCARD:
        return [Discard(seat, card) for card in state.seats[seat].zones[HAND].faces(might_hold)]
    if task.kind == DEFEND:
        return [*defences(state, state.pieces[task.about]), Word(seat, PASS)]
    if task.kind == REVIVE:
        return [*revivals(state, state.pieces[task.about]), Word(seat, PASS)]
    return [Choose(seat, target) for target in _choices(state, task)]


def _choices(state: State, task: Task) -> list[Target]:
    if task.kind == TRIGGER:
        return targets_of(state, Link._make(task.link))
    return new_targets(state, last_link(state))


def check_answer(state: State, task: Task, move: Move) -> None:
    player = state.seats[move.seat]
    if isinstance(move, Discard):
        ensure_holds(state, player.zones[HAND], move.card)
    elif isinstance(move, Choose):
        link = Link._make(task.link) if task.kind == TRIGGER else last_link(state)
        card, choices = state.cards[link.name], _choices(state, task)
        if task.kind == REDIRECT and move.target not in choices:
            raise no.NOT_REDIRECTED.refusal(card, guards=names(choices, "or"))
        ensure_aimed(state, card, ability_of(state, link).aim, move.target, choices, player)
    elif isinstance(move, Defend):
        if move.entity.id != task.about:
            raise no.NOT_ATTACKED.refusal(state.pieces[task.about].card)
        if why := why_not_activate(state, player, move.holder, move.number, in_chain=True):
            raise refusal_to_activate(state, why, player, move.holder, move.number)
    elif isinstance(move, Revive):
        if move.entity.id != task.about:
            raise no.QUESTION.refusal(asked=player.name, what=wording(state, task))
        why = why_not_revive(state, move.entity, move.holder, move.number)
        if why is no.CANNOT_REVIVE:
            raise why.refusal(move.holder.card, target=move.entity.card.name)
        if why:
            raise refusal_to_activate(state, why, player, move.holder, move.number)


def answer(state: State, task: Task, move: Move) -> None:
    player = state.seats[move.seat]
    finish_task(state)
    if isinstance(move, Discard):
        state.move(produce(state, player.zones[HAND], move.card), player.zones[CRYPT])
        state.say(f"{player.name} discards {move.card.name}.")
        if task.about > 1:
            state.set(state, tasks=(task._replace(about=task.about - 1), *state.values["tasks"]))
    elif isinstance(move, Choose) and task.kind == TRIGGER:
        _fire(state, Link._make(task.link), move.target)
    elif isinstance(move, Choose):
        redirect(state, move.target, forced=move.target not in _choices(state, task))
    elif isinstance(move, Defend):
        weapon = "" if move.holder is move.entity else f" with {move.holder.card.name}"
        state.say(f"{move.entity.card.name} defends{weapon}.")
        strike(state, activate(state, player, move.holder, move.number, attack=False))
    elif isinstance(move, Revive):
        revive(state, state.pieces[task.about])
        activate(state, player, move.holder, move.number, attack=False)
        count_the_fallen(state)


def decline(state: State, task: Task) -> None:
    finish_task(state)
    if task.kind == DEFEND:
        strike(state)
    elif entity := fielded(state, task.about):
        if is_beaten(entity):
            defeat(state, [entity])
        else:
            state.set(entity, fallen=0)
        count_the_fallen(state)
