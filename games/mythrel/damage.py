"""Damage, and what it leads to: destroyed creatures and lost games."""

from games.core.pieces import Seat
from games.mythrel.position import Creature, State, Target, all_creatures


def deal_damage(state: State, target: Target, amount: int, *, spell: bool = False) -> bool:
    """Whether any damage got through."""
    if amount <= 0:
        return False
    if isinstance(target, Seat):
        life = max(0, target.values["life"] - amount)
        state.set(target, life=life)
        state.say(f"{target.name} takes {amount} damage and has {life} life.")
    elif target.values.get("ward") and not spell:
        state.set(target, ward=0)
        state.say(f"{target.card.name}'s Ward cancels {amount} damage and is gone.")
        return False
    else:
        state.set(target, damage=target.values["damage"] + amount)
        state.say(f"{target.card.name} takes {amount} damage.")
    return True


def poison(state: State, creature: Creature) -> None:
    if not creature.values.get("poisoned"):
        state.set(creature, poisoned=1)
        state.say(f"{creature.card.name} is poisoned.")


def freeze(state: State, creature: Creature) -> None:
    state.set(creature, frozen=1)
    state.say(f"{creature.card.name} is frozen.")


def survives(creature: Creature) -> bool:
    return creature.values["damage"] < creature.values["defense"]


def destroy(state: State, creature: Creature) -> None:
    state.say(f"{creature.card.name} is destroyed.")
    state.move(creature, state.seats[creature.owner].zones["graveyard"])


def bury_the_dead(state: State) -> None:
    for creature in all_creatures(state):
        if not survives(creature):
            destroy(state, creature)


def check_losses(state: State) -> None:
    losses = {}
    for player in state.seats:
        if player.values["life"] <= 0:
            losses[player.id] = f"{player.name} is out of life"
        elif player.values["decked_out"]:
            losses[player.id] = f"{player.name} is out of cards"
    if not losses:
        return
    idle = next((player for player in state.seats if player.values.get("out")), None)
    if idle and (why := losses.get(1 - idle.id)):
        state.end(f"{why}, and {idle.name} has conceded: both lose.")
    elif len(losses) == 2:
        state.end(f"{losses[0]} and {losses[1]}: the game is a draw.", tied=(0, 1))
    else:
        ((loser, why),) = losses.items()
        state.end(f"{why}: {state.seats[1 - loser].name} wins.", winners=(1 - loser,))
