"""Pays for an attack or ability, puts it on the chain, and hands it to the card language."""

from copy import copy

from msgspec.structs import replace

from games.battlegrounds.defeats import ACTIONS
from games.battlegrounds.position import (
    ChainLink,
    Piece,
    Player,
    State,
    Target,
    action_of,
    actor_for,
    in_turn_order,
)
from games.battlegrounds.resources import drop_overflow, pay
from games.battlegrounds.terms import STAMINA
from games.core.effect_state import Decision, Frame
from games.core.language.context import Execution
from games.core.language.resolution import queue_ability
from games.core.language.selectors import announce_targets
from games.core.language.text_rules import leave_to_players


def responders(state: State, after: int) -> tuple[int, ...]:
    seats, silent = in_turn_order(state, after), state.values["silent"]
    return tuple([seat for seat in seats if seat not in silent] if silent else seats)


def frame_of(link: ChainLink) -> Frame:
    wielder = None if link.actor == link.holder else link.actor
    return Frame(link.seat, link.card, link.holder, (), wielder, combat=link.attack)


def activate(
    state: State, player: Player, holder: Piece, number: int, *, attack: bool
) -> ChainLink:
    """Pay the ability's costs that need no choice, and return its link, with no target yet."""
    ability, actor = holder.card.activated[number], actor_for(state, holder) or holder
    cost, mark, values = ability.printed.cost, (holder.id, number), state.values
    pay(state, player, cost.amounts)
    if cost.exhaust or attack:
        ACTIONS.set_exhausted(state, actor, True)
    if ability.printed.once_a_turn or (not attack and ability.free):
        state.set(state, {"used": (*values["used"], mark), "spent": (*values["spent"], mark)})
    else:
        state.set(state, {"used": (*values["used"], mark)})
    return ChainLink(
        player.id, holder.card.key, number, holder.reference, actor.reference, None, attack
    )


def add_link(state: State, link: ChainLink, target: Target | None, forced: bool) -> None:
    """Add a link. Its other targets, modes and costs are settled before anyone may respond."""
    link = replace(link, target=target.reference if target else None, forced=forced)
    chain = (*state.values["chain"], link)
    state.set(state, {"chain": chain, "waiting": responders(state, link.seat)})
    # Stamina held back by the ceiling does not protect against what is played now.
    drop_overflow(state, state.seats[state.values["active"]], STAMINA)
    action = action_of(state, link)
    body = action.body
    if action.paying or not body.is_simple:
        frame = frame_of(link)
        frame.announcing, frame.forced = True, forced
        if body.first and target:
            frame.targets = body.first.preset_target(target)
        queue_ability(state, frame, action.paying + body.announcing)
    elif target and body.first and not link.attack:
        announce_targets(Execution(ACTIONS, state, frame_of(link)), [target])


def pay_further_costs(state: State, link: ChainLink) -> None:
    if paying := action_of(state, link).paying:
        queue_ability(state, frame_of(link), paying)


def queue_link(state: State, link: ChainLink, *, combat: bool = False) -> None:
    """Queue a link to resolve. Its first target is already checked; the rest are checked later."""
    body, card = action_of(state, link).body, state.cards[link.card]
    frame = copy(link.announced) if link.announced else frame_of(link)
    if link.number is None:
        frame.this = link.holder
    frame.announcing, frame.combat = False, combat
    frame.forced = link.forced or body.is_simple
    if body.first and link.target:
        first = body.first.slot.read(frame)
        aimed = Decision(first.choice, 0, (link.target, *first.picks[1:]), closed=True)
        frame.targets = (aimed, *[each for each in frame.targets if each is not first])
    if card.manual and (link.number is None or card.activated[link.number].is_manual):
        leave_to_players(state, link.seat, card.name)
    queue_ability(state, frame, body.steps)
