"""What every ability has in common: whether it may work now, its cost, and what triggers it."""

from collections.abc import Iterator

from games.battlegrounds import refusals as no
from games.battlegrounds.battleground import leave
from games.battlegrounds.costs import MAGIC
from games.battlegrounds.effects import ENTITY, Ability, Deed, Gain, Side, Timing, Verb, When
from games.battlegrounds.position import (
    CRYPT,
    NONE,
    TRIGGER,
    Link,
    Piece,
    Player,
    State,
    Task,
    actor_for,
    add_task,
    armaments_of,
    has_mage,
    links,
)
from games.battlegrounds.resources import can_afford, gain, holdings, pay
from games.core.errors import IllegalMove


def in_time(state: State, player: Player, timing: Timing) -> bool:
    if state.values["phase"] not in timing.phases:
        return False
    if timing.turn is Side.ANY:
        return True
    active = state.seats[state.values["active"]]
    return active is player if timing.turn is Side.OWN else active.team != player.team


def why_not_activate(
    state: State, player: Player, holder: Piece, number: int, *, in_chain: bool
) -> no.Why | None:
    """`in_chain` is false for the move that starts a new chain."""
    ability, actor = holder.card.abilities[number], actor_for(state, holder)
    if actor is None:
        return no.UNWIELDED
    if actor.values.get("exhausted") and (ability.cost.exhaust or actor.card.type == ENTITY):
        return no.EXHAUSTED
    if not in_time(state, player, ability.timing):
        return no.TIMING
    if in_chain and (holder.id, number) in state.values["used"]:
        return no.ONCE_A_CHAIN
    # Attacking exhausts, so an attack is never without a cost; a defence may be.
    limited = ability.once_a_turn or in_chain or ability.when is not When.ATTACK
    if limited and (holder.id, number) in state.values["spent"]:
        return no.ONCE_A_TURN
    if not can_afford(player, ability.cost):
        return no.COST
    if ability.income and _only_adds_magic(ability) and not has_mage(player):
        return no.NO_MAGE
    return why_nothing_to_cancel(state, ability)


def _only_adds_magic(ability: Ability) -> bool:
    return all(isinstance(each, Gain) and each.resource in MAGIC for each in ability.effects)


def why_nothing_to_cancel(state: State, ability: Ability) -> no.Why | None:
    for effect in ability.effects:
        if isinstance(effect, Deed) and effect.verb.startswith("CANCEL"):
            chain = links(state)
            if effect.verb == Verb.CANCEL_ATTACK.name:
                if not any(link.attack for link in chain):
                    return no.NO_ATTACK_TO_CANCEL
            elif not chain or chain[-1].attack:
                return no.NOTHING_TO_CANCEL
    return None


def refusal_to_activate(
    state: State, why: no.Why, player: Player, holder: Piece, number: int
) -> IllegalMove:
    ability = holder.card.abilities[number]
    return why.refusal(
        holder.card,
        player=player.name,
        actor=(actor_for(state, holder) or holder).card.name,
        cost=ability.cost,
        has=holdings(player, ability.cost),
        timing=ability.timing,
        active=state.seats[state.values["active"]].name,
        phase=state.values["phase"],
    )


def activate(state: State, player: Player, holder: Piece, number: int, *, attack: bool) -> Link:
    """Pays for an ability. The link that comes back has no target yet."""
    ability, actor = holder.card.abilities[number], actor_for(state, holder) or holder
    cost, mark = ability.cost, (holder.id, number)
    pay(state, player, cost)
    if cost.exhaust or attack:
        state.set(actor, exhausted=1)
    state.set(state, used=(*state.values["used"], mark))
    if ability.once_a_turn or (cost.free and not attack):
        state.set(state, spent=(*state.values["spent"], mark))
    if cost.sacrifice:
        state.say(f"{holder.card.name} is eliminated to pay for it.")
        leave(state, holder, CRYPT)
    return Link(player.id, holder.card.name, number, holder.id, actor.id, attack=attack)


def numbered(holder: Piece, when: When) -> list[int]:
    return [number for number, each in enumerate(holder.card.abilities) if each.when is when]


def with_armaments(entity: Piece, when: When) -> Iterator[tuple[Piece, int]]:
    """The abilities of this kind that a card has, its armaments' among them."""
    for holder in (entity, *armaments_of(entity)):
        for number, ability in enumerate(holder.card.abilities):
            if ability.when is when:
                yield holder, number


def trigger(state: State, holder: Piece, number: int) -> None:
    """Income comes at once, and the rest waits its turn as a task. Each works once in a chain."""
    ability, mark = holder.card.abilities[number], (holder.id, number)
    player, actor = state.seats[holder.zone.seat], actor_for(state, holder)
    if actor is None and ability.when is not When.PLAYED:
        return
    if ability.when is not When.UPKEEP:
        if mark in state.values["used"]:
            return
        state.set(state, used=(*state.values["used"], mark))
    if ability.income:
        collect(state, player, ability, holder.card.name)
    else:
        link = Link(player.id, holder.card.name, number, holder.id, actor.id if actor else NONE)
        add_task(state, Task(TRIGGER, player.id, link=link))


def collect(state: State, player: Player, ability: Ability, source: str) -> None:
    for effect in ability.effects:
        if isinstance(effect, Gain):
            gain(state, player, effect.resource, effect.amount, source)
