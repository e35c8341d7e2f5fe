"""Puts an attack, effect or ability on the chain, and hands it to the card language."""

from copy import copy

from msgspec.structs import replace

from games.battlegrounds.actions import BattleActions
from games.battlegrounds.position import ChainLink, State, Target, action_of, in_turn_order
from games.battlegrounds.resources import drop_overflow
from games.battlegrounds.terms import STAMINA
from games.core import log as core_log
from games.core.effect_state import Decision, Frame
from games.core.language.context import Execution
from games.core.language.resolution import queue_ability
from games.core.language.selectors import announce_targets


def responders(state: State, after: int) -> tuple[int, ...]:
    seats, silent = in_turn_order(state, after), state.values["silent"]
    return tuple([seat for seat in seats if seat not in silent] if silent else seats)


def frame_of(link: ChainLink) -> Frame:
    wielder = None if link.actor == link.holder else link.actor
    return Frame(link.seat, link.card, link.holder, (), wielder, combat=link.attack)


def add_link(
    actions: BattleActions, state: State, link: ChainLink, target: Target | None, forced: bool
) -> None:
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
        frame.steps, frame.announcing, frame.forced = action.paying + body.announcing, True, forced
        if body.first and target:
            frame.targets = body.first.preset_target(target)
        queue_ability(state, frame)
    elif target and body.first and not link.attack:
        announce_targets(Execution(actions, state, frame_of(link)), [target])


def pay_further_costs(state: State, link: ChainLink) -> None:
    if paying := action_of(state, link).paying:
        frame = frame_of(link)
        frame.steps = paying
        queue_ability(state, frame)


def queue_link(state: State, link: ChainLink, *, combat: bool = False) -> None:
    """Queue a link to resolve. Its first target is already checked; the rest are checked later."""
    body, card = action_of(state, link).body, state.cards[link.card]
    frame = copy(link.announced) if link.announced else frame_of(link)
    if link.number is None:
        frame.this = link.holder
    frame.steps, frame.announcing, frame.combat = body.steps, False, combat
    frame.forced = link.forced or body.is_simple
    if body.first and link.target:
        first = body.first.slot.read(frame)
        aimed = Decision(first.choice, 0, (link.target, *first.picks[1:]), closed=True)
        frame.targets = (aimed, *[each for each in frame.targets if each is not first])
    if card.manual and (link.number is None or card.activated[link.number].is_manual):
        state.set(state, {"manual": link.seat})
        state.log(core_log.MANUAL, card.name)
    queue_ability(state, frame)
