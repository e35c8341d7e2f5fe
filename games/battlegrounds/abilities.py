"""What every activated ability has in common: whether it may work now, its targets and its cost."""

from collections.abc import Sequence

from games.battlegrounds import refusals as no
from games.battlegrounds.activated import CANCEL_ATTACK, Use
from games.battlegrounds.cost_words import write_cost
from games.battlegrounds.ladder import legal_targets
from games.battlegrounds.position import (
    Link,
    Piece,
    Player,
    State,
    Target,
    actor_for,
    armaments_of,
    has_mage,
    is_limited,
    opponents,
)
from games.battlegrounds.resources import can_afford, holdings, pay
from games.battlegrounds.terms import ENTITY
from games.battlegrounds.verbs import BattleVerbs
from games.core.errors import IllegalMove
from games.core.language.compiler import Body
from games.core.language.index import is_silenced
from games.core.language.phrases import PLAYER, Ref
from games.core.language.program import Limit, Timing
from games.core.language.run import run_for
from games.core.pieces import SeatState

NO_TARGET: Sequence[None] = (None,)


def in_time(state: State, player: Player, timing: Timing) -> bool:
    if timing.phases and state.values["phase"] not in timing.phases:
        return False
    if timing.turn_of is Ref.PLAYERS:
        return True
    active = state.seats[state.values["active"]]
    return active is player if timing.turn_of is Ref.YOU else active.team != player.team


def timing_words(timing: Timing) -> str:
    whose = {Ref.YOU: "your", Ref.OPPONENTS: "an opponent's"}.get(timing.turn_of, "any")
    if timing.phases:
        return f"in {whose} {' or '.join(timing.phases)} phase"
    return "at any time" if timing.turn_of is Ref.PLAYERS else f"in {whose} turn"


def why_not_activate(
    verbs: BattleVerbs, state: State, player: Player, holder: Piece, number: int, *, in_chain: bool
) -> no.Why | None:
    """`in_chain` is false for the move that starts a new chain."""
    ability, actor = holder.card.activated[number], actor_for(state, holder)
    printed = ability.printed
    if actor is None:
        return no.UNWIELDED
    if actor.values.get("exhausted") and (printed.cost.exhaust or actor.card.type == ENTITY):
        return no.EXHAUSTED
    if not in_time(state, player, printed.timing):
        return no.TIMING
    if in_chain and (holder.id, number) in state.values["used"]:
        return no.ONCE_A_CHAIN
    # Attacking exhausts, so an attack is never without a cost; a defence may be.
    if (holder.id, number) in state.values["spent"] and (
        printed.once_a_turn or in_chain or ability.use is not Use.ATTACK
    ):
        return no.ONCE_A_TURN
    if not can_afford(player, printed.cost.amounts):
        return no.COST
    barred = is_limited(holder, Limit.CANT_ACTIVATE) or (holder.changes and is_silenced(holder))
    if barred and ability.use is not Use.ATTACK:
        return no.BARRED_BY_TEXT
    if ability.action.terms and not ability.action.is_possible(run_for(verbs, state, holder)):
        return no.TERMS
    if ability.needs_a_mage and not has_mage(player):
        return no.NO_MAGE
    return why_nothing_to_cancel(state, ability.cancels) if ability.cancels else None


def why_nothing_to_cancel(state: State, verb: str) -> no.Why | None:
    chain = state.values["chain"]
    if verb == CANCEL_ATTACK:
        return None if any(link.attack for link in chain) else no.NO_ATTACK_TO_CANCEL
    return no.NOTHING_TO_CANCEL if verb and (not chain or chain[-1].attack) else None


def refusal_to_activate(
    state: State, why: no.Why, player: Player, holder: Piece, number: int
) -> IllegalMove:
    printed = holder.card.activated[number].printed
    return why.refusal(
        holder.card,
        player=player.name,
        actor=(actor_for(state, holder) or holder).name,
        cost=write_cost(printed.cost),
        has=holdings(player, printed.cost.amounts),
        timing=timing_words(printed.timing),
        active=state.seats[state.values["active"]].name,
        phase=state.values["phase"],
    )


def first_targets(
    verbs: BattleVerbs, state: State, holder: Piece, body: Body, *, attack: bool = False
) -> Sequence[Target | None]:
    """What the move that plays or uses a card may name, with None for nothing."""
    if body.first is None:
        return NO_TARGET
    if attack and body.is_simple and body.first.is_plain_ladder:
        return _along_the_ladder(state, holder, body.first.selector.types)
    run = run_for(verbs, state, holder)
    run.frame.combat = attack
    if len(body.needed) > 1 and not body.can_be_aimed(run):
        return ()
    targets = body.first.candidates(run)
    return targets if body.needs_first else [None, *targets]


def _along_the_ladder(state: State, holder: Piece, types: tuple[str, ...]) -> list[Target]:
    """As `first_targets`, but quicker, for an ordinary attack."""
    attacker, found = actor_for(state, holder), []
    for opponent in opponents(state, state.seats[holder.zone.seat]):
        for target in legal_targets(opponent, attacker):
            if (PLAYER if isinstance(target, SeatState) else target.card.type) in types:
                found.append(target)
    return found


def activate(
    verbs: BattleVerbs, state: State, player: Player, holder: Piece, number: int, *, attack: bool
) -> Link:
    """Pays those of an ability's costs that need no choice. The link has no target yet."""
    ability, actor = holder.card.activated[number], actor_for(state, holder) or holder
    cost, mark, values = ability.printed.cost, (holder.id, number), state.values
    pay(state, player, cost.amounts)
    if cost.exhaust or attack:
        verbs.set_exhausted(state, actor, True)
    if ability.printed.once_a_turn or (not attack and ability.free):
        state.set(state, {"used": (*values["used"], mark), "spent": (*values["spent"], mark)})
    else:
        state.set(state, {"used": (*values["used"], mark)})
    return Link(player.id, holder.card.key, number, holder.reference, actor.reference, None, attack)


def battle_abilities(entity: Piece) -> list[tuple[Piece, int]]:
    """The attacks that an entity has, its armaments' among them."""
    return [(each, n) for each in (entity, *armaments_of(entity)) for n in each.card.attacks]
