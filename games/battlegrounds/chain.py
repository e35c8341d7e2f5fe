"""Resolves the chain once everyone has passed. Each link is checked again in its turn.

Only a defence reopens a chain that has begun to resolve. Each ability works once in a chain, so
every chain ends.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from games.battlegrounds import log
from games.battlegrounds import refusals as no
from games.battlegrounds.abilities import battle_abilities, why_not_activate
from games.battlegrounds.actions import IN_AN_ATTACK, drop_link, name_in_the_log
from games.battlegrounds.defeats import ACTIONS
from games.battlegrounds.ladder import guards
from games.battlegrounds.links import frame_of, queue_link
from games.battlegrounds.moves import Defend
from games.battlegrounds.position import (
    DEFEND,
    REDIRECT,
    ChainLink,
    NoDefenceReason,
    Piece,
    RulesQuestion,
    State,
    Target,
    action_of,
    add_task,
    controller,
    find,
    find_in_play,
    is_restricted,
    wielder_of,
)
from games.battlegrounds.terms import AIRBORNE, ENTITY, STEALTH
from games.core import pieces
from games.core.language.context import Execution, execution_for
from games.core.language.index import index_of
from games.core.language.phrases import Occurrence
from games.core.language.program import Restriction
from games.core.language.triggers import fire, pending_work

#: Why an entity could not defend, as a refusal.
NO_DEFENCE_REFUSALS: dict[NoDefenceReason, no.Reason] = {
    "stealth": no.STEALTHY,
    "exhausted": no.EXHAUSTED,
    "no attack": no.NO_ATTACK,
    "cost": no.CANNOT_PAY,
    "used": no.DEFENDED,
    "target": no.OUT_OF_REACH,
    "text": no.UNDEFENDED,
}


def begin_move(state: State) -> None:
    """Start a new chain or, if the move is a response, stop the phase from ending."""
    values = state.values
    if values["ending"]:
        state.set(state, {"ending": None, "held": 1})
    elif not values["waiting"] and (values["used"] or values["barred"]):
        state.set(state, {"used": (), "held": 0, "barred": None})
    if values.get("manual") is not None:
        state.set(state, {"manual": None})


def last_link(state: State) -> ChainLink:
    return state.values["chain"][-1]


def replace_last_link(state: State, link: ChainLink) -> None:
    state.set(state, {"chain": (*state.values["chain"][:-1], link)})


def targets_of(state: State, link: ChainLink) -> Sequence[Target]:
    first = action_of(state, link).body.first
    return first.candidates(Execution(ACTIONS, state, frame_of(link))) if first else ()


def resolve_last(state: State) -> None:
    """Resolve the last link, or ask a question about it."""
    link = last_link(state)
    body, target = action_of(state, link).body, find(state, link.target)
    pending_work(state)
    if link.attack and (why := _why_it_misses(state, link)):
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


def _why_it_misses(state: State, link: ChainLink) -> str:
    """Return why an attack or a defence misses, or "". One paid by sacrifice never does."""
    assert link.number is not None
    if state.cards[link.card].activated[link.number].printed.cost.sacrifice:
        return ""
    actor, holder = find_in_play(state, link.actor), find_in_play(state, link.holder)
    if actor is None or actor.zone.seat != link.seat:
        return f"the {'attacker' if link.attack else 'defender'} has left"
    if holder is not actor and not (holder and wielder_of(state, holder) is actor):
        return "its weapon is gone"
    if holder and holder.card.key != link.card:
        return f"{state.cards[link.card].name} has become another card"
    restriction = Restriction.CANT_ATTACK if link.attack else Restriction.CANT_DEFEND
    if is_restricted(actor, restriction) and not link.forced:
        return f"{actor.name} can no longer {'attack' if link.attack else 'defend'}"
    return ""


def _fizzle(state: State, link: ChainLink, why: str) -> None:
    state.log(log.FIZZLES, name_in_the_log(state, link), details=(why,))
    drop_link(state)
    if link.defence:
        _strike_back(state, link, link.defence)


def new_targets(state: State, link: ChainLink) -> list[Target]:
    """Return where damage may go when its target is no longer legal: to what now guards it."""
    first, target = action_of(state, link).body.first, find(state, link.target)
    if first is None or not first.selector.ladder or target is None:
        return []
    owner = controller(state, target)
    allowed = [each for each in targets_of(state, link) if controller(state, each) is owner]
    attacker = find_in_play(state, link.actor) if link.attack else None
    in_the_way = guards(owner, in_the_air=bool(attacker and attacker.values.get(AIRBORNE)))
    return [each for each in allowed if each in in_the_way] or allowed


def _find_another_target(state: State, link: ChainLink) -> None:
    choices = new_targets(state, link)
    if not choices:
        _fizzle(state, link, "its target is no longer legal")
    elif len(choices) == 1 or state.seats[link.seat].values["out"]:
        redirect(state, choices[0])
    else:
        add_task(state, RulesQuestion(REDIRECT, link.seat))


def redirect(state: State, target: Target, *, forced: bool = False) -> None:
    """Give the last link a new target, and cancel the old target's defence."""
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


def why_not_defend(state: State, holder: Piece, number: int) -> no.Reason | None:
    player, attacker = controller(state, holder), find_in_play(state, last_link(state).actor)
    if why := why_not_activate(ACTIONS, state, player, holder, number, in_chain=True):
        return why
    return None if attacker and _reaches(state, holder, number, attacker) else no.OUT_OF_REACH


def _reaches(state: State, holder: Piece, number: int, attacker: Piece) -> bool:
    """Return whether a defence's ability may hit the attacker. The ladder does not apply."""
    first = holder.card.activated[number].action.body.first
    return first is None or first.has_traits(execution_for(ACTIONS, state, holder), attacker)


def _asks_for_defence(state: State, link: ChainLink, target: Target) -> bool:
    attacker = find_in_play(state, link.actor) if link.attack else None
    if not (attacker and isinstance(target, pieces.Piece) and target.card.type == ENTITY):
        return False
    why = _why_no_defence(attacker, target) or (
        "exhausted" if target.values.get("exhausted") else None
    )
    if why is None:
        whys = {why_not_defend(state, *each) for each in battle_abilities(target)}
        if None in whys:
            add_task(state, RulesQuestion(DEFEND, target.zone.seat, target.reference))
            return True
        why = "cost" if whys else "no attack"
        if whys in ({no.ONCE_A_TURN}, {no.OUT_OF_REACH}):
            why = "used" if no.ONCE_A_TURN in whys else "target"
    state.set(state, {"barred": (target.card.key, why)})
    return False


def _why_no_defence(attacker: Piece, defender: Piece) -> NoDefenceReason | None:
    if attacker.values.get(STEALTH):
        return "stealth"
    barred = is_restricted(attacker, Restriction.CANT_BE_DEFENDED) or is_restricted(
        defender, Restriction.CANT_DEFEND
    )
    return "text" if barred else None


def strike(state: State) -> None:
    """Resolve the last link. An attack and its defence both deal damage before either dies."""
    link = drop_link(state)
    if link.attack and IN_AN_ATTACK & (state.index or index_of(ACTIONS, state)).states:
        state.set(state, {"landing": link})
    queue_link(state, link, combat=link.attack)
    if link.defence:
        _strike_back(state, link, link.defence)
    elif link.number is None and (card := state.find(link.holder)):
        fire(ACTIONS, state, Occurrence.BURIED, card)


def _strike_back(state: State, attack: ChainLink, defence: ChainLink) -> None:
    assert defence.number is not None
    attacker, holder = find_in_play(state, attack.actor), find_in_play(state, defence.holder)
    why = _why_it_misses(state, defence) if attacker else "the attacker has left"
    defender = find_in_play(state, defence.actor)
    if attacker and not why and defender and _why_no_defence(attacker, defender):
        why = f"{attacker.name} can no longer be defended against"
    if attacker and not why and holder and not defence.forced:
        reached = _reaches(state, holder, defence.number, attacker)
        why = "" if reached else "its target is no longer legal"
    if why:
        state.log(log.FIZZLES, "The defence", details=(why,))
    else:
        queue_link(state, replace(defence, target=attack.actor, forced=True), combat=True)
