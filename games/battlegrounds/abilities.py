"""Checks shared by all activated abilities: their timing, their targets and their costs."""

from collections.abc import Sequence

from games.battlegrounds import refusals as no
from games.battlegrounds.ability_words import write_timing
from games.battlegrounds.actions import BattleActions
from games.battlegrounds.activated import CANCEL_ATTACK, AbilityUse
from games.battlegrounds.cost_words import write_cost
from games.battlegrounds.ladder import legal_targets
from games.battlegrounds.position import (
    Piece,
    Player,
    State,
    Target,
    actor_for,
    armaments_of,
    has_mage,
    is_restricted,
    opponents,
)
from games.battlegrounds.resources import can_afford, describe_holdings
from games.battlegrounds.terms import ENTITY
from games.core.errors import IllegalMove
from games.core.language.compiler import CompiledEffects
from games.core.language.context import execution_for
from games.core.language.index import is_silenced
from games.core.language.phrases import PLAYER, Ref
from games.core.language.program import Restriction, Timing
from games.core.pieces import SeatState

NO_TARGET: Sequence[None] = (None,)


def timing_allows(state: State, player: Player, timing: Timing) -> bool:
    if timing.phases and state.values["phase"] not in timing.phases:
        return False
    if timing.turn_of is Ref.PLAYERS:
        return True
    active = state.seats[state.values["active"]]
    return active is player if timing.turn_of is Ref.YOU else active.team != player.team


def why_not_activate(
    actions: BattleActions,
    state: State,
    player: Player,
    holder: Piece,
    number: int,
    *,
    in_chain: bool,
) -> no.Reason | None:
    """Return why an ability cannot be used, or None. `in_chain` is false if it starts a chain."""
    ability, actor = holder.card.activated[number], actor_for(state, holder)
    printed = ability.printed
    if actor is None:
        return no.UNWIELDED
    if actor.values.get("exhausted") and (printed.cost.exhaust or actor.card.type == ENTITY):
        return no.EXHAUSTED
    if not timing_allows(state, player, printed.timing):
        return no.TIMING
    if in_chain and (holder.id, number) in state.values["used"]:
        return no.ONCE_A_CHAIN
    # An attack always has a cost, since attacking exhausts. A defence may be free.
    if (holder.id, number) in state.values["spent"] and (
        printed.once_a_turn or in_chain or ability.use is not AbilityUse.ATTACK
    ):
        return no.ONCE_A_TURN
    if not can_afford(player, printed.cost.amounts):
        return no.COST
    silenced = holder.changes and is_silenced(holder)
    barred = silenced or is_restricted(holder, Restriction.CANT_ACTIVATE)
    if barred and ability.use is not AbilityUse.ATTACK:
        return no.BARRED_BY_TEXT
    action = ability.action
    if action.terms and not action.is_possible(execution_for(actions, state, holder)):
        return no.TERMS
    if ability.needs_a_mage and not has_mage(player):
        return no.NO_MAGE
    return why_nothing_to_cancel(state, ability.cancels) if ability.cancels else None


def why_nothing_to_cancel(state: State, verb: str) -> no.Reason | None:
    chain = state.values["chain"]
    if verb == CANCEL_ATTACK:
        return None if any(link.attack for link in chain) else no.NO_ATTACK_TO_CANCEL
    return no.NOTHING_TO_CANCEL if verb and (not chain or chain[-1].attack) else None


def refusal_to_activate(
    state: State, why: no.Reason, player: Player, holder: Piece, number: int
) -> IllegalMove:
    printed = holder.card.activated[number].printed
    return why.refusal(
        holder.card,
        player=player.name,
        actor=(actor_for(state, holder) or holder).name,
        cost=write_cost(printed.cost),
        has=describe_holdings(player, printed.cost.amounts),
        timing=write_timing(printed.timing),
        active=state.seats[state.values["active"]].name,
        phase=state.values["phase"],
    )


def first_targets(
    actions: BattleActions,
    state: State,
    holder: Piece,
    body: CompiledEffects,
    *,
    attack: bool = False,
) -> Sequence[Target | None]:
    """Return the targets that the move which plays or uses a card may name. None is no target."""
    if body.first is None:
        return NO_TARGET
    if attack and body.is_simple and body.first.is_plain_ladder:
        return _ladder_targets(state, holder, body.first.selector.types)
    run = execution_for(actions, state, holder)
    run.frame.combat = attack
    if len(body.needed) > 1 and not body.can_be_aimed(run):
        return ()
    targets = body.first.candidates(run)
    return targets if body.needs_first else [None, *targets]


def _ladder_targets(state: State, holder: Piece, types: tuple[str, ...]) -> list[Target]:
    """Return the same as `first_targets`, but faster, for an ordinary attack."""
    attacker, found = actor_for(state, holder), []
    for opponent in opponents(state, state.seats[holder.zone.seat]):
        for target in legal_targets(opponent, attacker):
            if (PLAYER if isinstance(target, SeatState) else target.card.type) in types:
                found.append(target)
    return found


def battle_abilities(entity: Piece) -> list[tuple[Piece, int]]:
    """Return an entity's attacks, including those of its armaments."""
    return [(each, n) for each in (entity, *armaments_of(entity)) for n in each.card.attacks]
