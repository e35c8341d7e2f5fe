"""How the chain resolves once all have passed. Each link is judged again as its turn comes.

Only a defence opens a chain again after it has begun to resolve. Each ability works once in it,
so it ends.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from games.battlegrounds import log
from games.battlegrounds import refusals as no
from games.battlegrounds.abilities import battle_abilities, why_not_activate
from games.battlegrounds.defeats import VERBS
from games.battlegrounds.ladder import guards
from games.battlegrounds.links import carry_out, frame_of
from games.battlegrounds.moves import Defend
from games.battlegrounds.position import (
    DEFEND,
    REDIRECT,
    Bar,
    Link,
    Piece,
    State,
    Target,
    Task,
    action_of,
    add_task,
    controller,
    fielded,
    find,
    is_limited,
    wielder_of,
)
from games.battlegrounds.terms import AIRBORNE, ENTITY, STEALTH
from games.battlegrounds.verbs import IN_AN_ATTACK, drop_link, name_in_the_log
from games.core import pieces
from games.core.language.index import index_of
from games.core.language.phrases import Occurrence
from games.core.language.program import Limit
from games.core.language.run import Run, run_for
from games.core.language.triggers import signal, work_of

#: Why an entity could not defend, as a refusal.
BARS: dict[Bar, no.Why] = {
    "stealth": no.STEALTHY,
    "exhausted": no.EXHAUSTED,
    "no attack": no.NO_ATTACK,
    "cost": no.CANNOT_PAY,
    "used": no.DEFENDED,
    "target": no.OUT_OF_REACH,
    "text": no.UNDEFENDED,
}


def begin_move(state: State) -> None:
    """A move either starts a new chain, or is a response, which keeps a phase from ending."""
    values = state.values
    if values["ending"]:
        state.set(state, {"ending": None, "held": 1})
    elif not values["waiting"] and (values["used"] or values["barred"]):
        state.set(state, {"used": (), "held": 0, "barred": None})
    if values.get("manual") is not None:
        state.set(state, {"manual": None})


def last_link(state: State) -> Link:
    return state.values["chain"][-1]


def replace_last_link(state: State, link: Link) -> None:
    state.set(state, {"chain": (*state.values["chain"][:-1], link)})


def targets_of(state: State, link: Link) -> Sequence[Target]:
    first = action_of(state, link).body.first
    return first.candidates(Run(VERBS, state, frame_of(link))) if first else ()


def resolve_last(state: State) -> None:
    """Resolves the last link, or asks a question about it."""
    link = last_link(state)
    body, target = action_of(state, link).body, find(state, link.target)
    work_of(state)
    if link.attack and (why := _why_no_blow(state, link)):
        _fizzle(state, link, why)
    elif not (body.first and link.target and (link.attack or body.is_simple)) or (
        link.defence and state.seats[link.defence.seat].values["out"]
    ):
        strike(state)
    elif target is None or controller(state, target).values["out"]:
        _fizzle(state, link, "its target has left")
    elif not link.forced and target not in targets_of(state, link):
        _find_another_target(state, link)
    elif link.defence or not _asks_for_defence(state, link, target):
        strike(state)


def _why_no_blow(state: State, link: Link) -> str:
    """For an attack or a defence. A card that was eliminated to pay for one is not missed."""
    assert link.number is not None
    if state.cards[link.card].activated[link.number].printed.cost.sacrifice:
        return ""
    actor, holder = fielded(state, link.actor), fielded(state, link.holder)
    if actor is None or actor.zone.seat != link.seat:
        return f"the {'attacker' if link.attack else 'defender'} has left"
    if holder is not actor and not (holder and wielder_of(state, holder) is actor):
        return "its weapon is gone"
    if holder and holder.card.key != link.card:
        return f"{state.cards[link.card].name} has become another card"
    if (
        is_limited(actor, Limit.CANT_ATTACK if link.attack else Limit.CANT_DEFEND)
        and not link.forced
    ):
        return f"{actor.name} can no longer {'attack' if link.attack else 'defend'}"
    return ""


def _fizzle(state: State, link: Link, why: str) -> None:
    state.log(log.FIZZLES, name_in_the_log(state, link), details=(why,))
    drop_link(state)
    if link.defence:
        _strike_back(state, link, link.defence)


def new_targets(state: State, link: Link) -> list[Target]:
    """Where damage goes that its target no longer allows: to what now stands in the way."""
    first, target = action_of(state, link).body.first, find(state, link.target)
    if first is None or not first.selector.ladder or target is None:
        return []
    owner = controller(state, target)
    allowed = [each for each in targets_of(state, link) if controller(state, each) is owner]
    attacker = fielded(state, link.actor) if link.attack else None
    in_the_way = guards(owner, in_the_air=bool(attacker and attacker.values.get(AIRBORNE)))
    return [each for each in allowed if each in in_the_way] or allowed


def _find_another_target(state: State, link: Link) -> None:
    choices = new_targets(state, link)
    if not choices:
        _fizzle(state, link, "its target is no longer legal")
    elif len(choices) == 1 or state.seats[link.seat].values["out"]:
        redirect(state, choices[0])
    else:
        add_task(state, Task(REDIRECT, link.seat))


def redirect(state: State, target: Target, *, forced: bool = False) -> None:
    """The entity that was attacked is so no longer, and its defence is off."""
    link = replace(last_link(state), target=target.reference, forced=forced, defence=None)
    replace_last_link(state, link)
    state.log(log.REDIRECTED, name_in_the_log(state, link), target.mention)


def defences(state: State, entity: Piece) -> list[Defend]:
    player = controller(state, entity)
    return [
        Defend(player.id, entity, holder, number)
        for holder, number in battle_abilities(entity)
        if not why_not_defend(state, holder, number)
    ]


def why_not_defend(state: State, holder: Piece, number: int) -> no.Why | None:
    player, attacker = controller(state, holder), fielded(state, last_link(state).actor)
    if why := why_not_activate(VERBS, state, player, holder, number, in_chain=True):
        return why
    return None if attacker and _reaches(state, holder, number, attacker) else no.OUT_OF_REACH


def _reaches(state: State, holder: Piece, number: int, attacker: Piece) -> bool:
    """A defence keeps to what its ability may hit, though not to the ladder."""
    first = holder.card.activated[number].action.body.first
    return first is None or first.looks(run_for(VERBS, state, holder), attacker)


def _asks_for_defence(state: State, link: Link, target: Target) -> bool:
    attacker = fielded(state, link.actor) if link.attack else None
    if not (attacker and isinstance(target, pieces.Piece) and target.card.type == ENTITY):
        return False
    why = _bar(attacker, target) or ("exhausted" if target.values.get("exhausted") else None)
    if why is None:
        whys = {why_not_defend(state, *each) for each in battle_abilities(target)}
        if None in whys:
            add_task(state, Task(DEFEND, target.zone.seat, target.reference))
            return True
        why = "cost" if whys else "no attack"
        if whys in ({no.ONCE_A_TURN}, {no.OUT_OF_REACH}):
            why = "used" if no.ONCE_A_TURN in whys else "target"
    state.set(state, {"barred": (target.card.key, why)})
    return False


def _bar(attacker: Piece, defender: Piece) -> Bar | None:
    if attacker.values.get(STEALTH):
        return "stealth"
    barred = is_limited(attacker, Limit.CANT_BE_DEFENDED) or is_limited(defender, Limit.CANT_DEFEND)
    return "text" if barred else None


def strike(state: State) -> None:
    """Resolves the last link. An attack and its defence land before either side falls."""
    link = drop_link(state)
    if link.attack and IN_AN_ATTACK & (state.index or index_of(VERBS, state)).states:
        state.set(state, {"landing": link})
    carry_out(state, link, combat=link.attack)
    if link.defence:
        _strike_back(state, link, link.defence)
    elif link.number is None and (card := state.find(link.holder)):
        signal(VERBS, state, Occurrence.BURIED, card)


def _strike_back(state: State, attack: Link, defence: Link) -> None:
    assert defence.number is not None
    attacker, holder = fielded(state, attack.actor), fielded(state, defence.holder)
    why = _why_no_blow(state, defence) if attacker else "the attacker has left"
    defender = fielded(state, defence.actor)
    if attacker and not why and defender and _bar(attacker, defender):
        why = f"{attacker.name} can no longer be defended against"
    if attacker and not why and holder and not defence.forced:
        reached = _reaches(state, holder, defence.number, attacker)
        why = "" if reached else "its target is no longer legal"
    if why:
        state.log(log.FIZZLES, "The defence", details=(why,))
    else:
        carry_out(state, replace(defence, target=attack.actor, forced=True), combat=True)
