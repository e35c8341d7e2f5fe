"""Responses: who may make one, and how the chain resolves once all have passed.

Nothing joins a chain after it has begun to resolve, and each ability works once in it, so it ends.
"""

from games.battlegrounds import refusals as no
from games.battlegrounds.abilities import why_not_activate, with_armaments
from games.battlegrounds.defeats import count_the_fallen
from games.battlegrounds.effects import ENTITY, STEALTH, When
from games.battlegrounds.moves import Defend
from games.battlegrounds.position import (
    CRYPT,
    DEFEND,
    FIELD,
    REDIRECT,
    Link,
    Piece,
    State,
    Target,
    Task,
    ability_of,
    add_task,
    controller,
    fielded,
    in_turn_order,
    name_of,
    pointed_at,
    pointer,
)
from games.battlegrounds.resolving import carry_out, drop_link
from games.battlegrounds.targets import guards, meant_by
from games.core import pieces

#: Why an entity cannot defend, by the number that `barred` keeps.
BARS = (no.STEALTHY, no.EXHAUSTED, no.NO_ATTACK, no.CANNOT_PAY, no.DEFENDED)


def responders(state: State, after: int) -> tuple[int, ...]:
    seats, silent = in_turn_order(state, after), state.values["silent"]
    return tuple([seat for seat in seats if seat not in silent] if silent else seats)


def begin_move(state: State) -> None:
    """A move either starts a new chain, or is a response, which keeps a phase from ending."""
    values = state.values
    if values["ending"]:
        state.set(state, ending=0, held=1)
    elif not values["waiting"] and (values["used"] or values["barred"]):
        state.set(state, used=(), held=0, barred=())


def add_link(state: State, link: Link, target: Target | None) -> None:
    link = link._replace(target=pointer(target))
    state.set(state, chain=(*state.values["chain"], link), waiting=responders(state, link.seat))


def targets_of(state: State, link: Link) -> list[Target]:
    aim = ability_of(state, link).aim
    if aim is None:
        return []
    attacker = fielded(state, link.actor) if link.attack else None
    return meant_by(state, aim, state.seats[link.seat], link.actor, attacker)


def last_link(state: State) -> Link:
    return Link._make(state.values["chain"][-1])


def resolve_last(state: State) -> None:
    """Judges the last link's target again, and then resolves it or asks a question about it."""
    link = last_link(state)
    ability, target = ability_of(state, link), pointed_at(state, link.target)
    if link.attack and not (ability.cost.sacrifice or fielded(state, link.actor)):
        _fizzle(state, link, "the attacker has left")
    elif ability.aim is None:
        strike(state)
    elif target is None or _has_left(target):
        _fizzle(state, link, "its target has left")
    elif not link.forced and target not in targets_of(state, link):
        _find_another_target(state, link)
    elif not _asks_for_defence(state, link, target):
        strike(state)


def _has_left(target: Target) -> bool:
    if isinstance(target, pieces.Piece):
        return target.zone.name not in (FIELD, CRYPT)
    return bool(target.values["out"])


def _fizzle(state: State, link: Link, why: str) -> None:
    state.say(f"{'The attack' if link.attack else link.name} does nothing: {why}.")
    drop_link(state)


def new_targets(state: State, link: Link) -> list[Target]:
    """Where damage goes that its target no longer allows: to what now stands in the way."""
    aim, target = ability_of(state, link).aim, pointed_at(state, link.target)
    if aim is None or not aim.ladder or target is None:
        return []
    owner = controller(state, target)
    allowed = [each for each in targets_of(state, link) if controller(state, each) is owner]
    attacker = fielded(state, link.actor) if link.attack else None
    in_the_air = bool(attacker and attacker.values.get("airborne"))
    in_the_way = guards(owner, in_the_air=in_the_air)
    return [each for each in allowed if each in in_the_way] or allowed


def _find_another_target(state: State, link: Link) -> None:
    choices = new_targets(state, link)
    if not choices:
        _fizzle(state, link, "its target is no longer legal")
    elif len(choices) == 1:
        redirect(state, choices[0])
    else:
        add_task(state, Task(REDIRECT, link.seat))


def redirect(state: State, target: Target, *, forced: bool = False) -> None:
    link = last_link(state)._replace(target=pointer(target), forced=forced)
    state.set(state, chain=(*state.values["chain"][:-1], link))
    state.say(f"{'The attack' if link.attack else link.name} goes to {name_of(target)} instead.")


def defences(state: State, entity: Piece) -> list[Defend]:
    player = controller(state, entity)
    return [
        Defend(player.id, entity, holder, number)
        for holder, number in with_armaments(entity, When.ATTACK)
        if not why_not_activate(state, player, holder, number, in_chain=True)
    ]


def _asks_for_defence(state: State, link: Link, target: Target) -> bool:
    attacker = fielded(state, link.actor) if link.attack else None
    if not (attacker and isinstance(target, pieces.Piece) and target.card.type == ENTITY):
        return False
    if attacker.values.get(STEALTH):
        why = no.STEALTHY
    elif target.values.get("exhausted"):
        why = no.EXHAUSTED
    elif defences(state, target):
        add_task(state, Task(DEFEND, target.zone.seat, target.id))
        return True
    else:
        marks = {(holder.id, number) for holder, number in with_armaments(target, When.ATTACK)}
        why = no.DEFENDED if marks <= {*state.values["spent"]} else no.CANNOT_PAY
        why = why if marks else no.NO_ATTACK
    state.set(state, barred=(target.card.name, BARS.index(why)))
    return False


def strike(state: State, defence: Link | None = None) -> None:
    """Resolves the last link. An attack and its defence land before either side falls."""
    link = last_link(state)
    drop_link(state)
    carry_out(state, link)
    if defence:
        carry_out(state, defence._replace(target=link.actor))
    count_the_fallen(state)
