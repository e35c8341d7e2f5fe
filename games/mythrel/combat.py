"""Attacks."""

from games.core.errors import IllegalMove, Source
from games.core.pieces import Piece
from games.mythrel.damage import bury_the_dead, deal_damage, freeze, poison, survives
from games.mythrel.position import (
    Attack,
    Creature,
    Player,
    State,
    Target,
    creatures,
    name_of,
    opponent_of,
)

#: What keeps a creature from attacking: the rule's code, whose rule it is, and how to say it.
_HINDRANCES = {
    "asleep": ("asleep", Source.PUBLISHER, "is asleep until its controller's next turn"),
    "thawing": ("frozen", Source.PUBLISHER, "is frozen, and thaws when this turn ends"),
    "attacked": ("one-attack", Source.RULING, "has attacked already this turn"),
}


def is_ready(creature: Creature) -> bool:
    return not any(map(creature.values.get, _HINDRANCES))


def attack_targets(defender: Player) -> list[Target]:
    blockers: list[Target] = [c for c in creatures(defender) if c.values.get("blocker")]
    return blockers or [*creatures(defender), defender]


def check_attack(state: State, move: Attack) -> None:
    player, attacker, target = state.seats[move.seat], move.attacker, move.target
    name, defender = attacker.card.name, opponent_of(state, player)
    if attacker not in creatures(player):
        raise IllegalMove(f"{name} is not one of {player.name}'s creatures.", "controller")
    for flag, (rule, source, why) in _HINDRANCES.items():
        if attacker.values.get(flag):
            raise IllegalMove(f"{name} {why}.", rule, source, sample=attacker.card.sample)
    if target is not defender and target not in creatures(defender):
        raise IllegalMove(
            f"{name} can attack only {defender.name} or one of {defender.name}'s creatures.",
            "attack-target",
        )
    if target not in (allowed := attack_targets(defender)):
        names = " and ".join(dict.fromkeys(map(name_of, allowed)))
        message = f"{names} is a Blocker, so {name} must attack it first."
        if len(allowed) > 1:
            message = f"{defender.name} has Blockers ({names}), so {name} must attack one first."
        sample = any(isinstance(each, Piece) and each.card.sample for each in allowed)
        raise IllegalMove(message, "blocker", sample=sample)


def attack(state: State, move: Attack) -> None:
    attacker, target = move.attacker, move.target
    state.say(f"{state.seats[move.seat].name} attacks {name_of(target)} with {attacker.card.name}.")
    state.set(attacker, attacked=1)
    if isinstance(target, Piece):
        _strike(state, attacker, target)
        _strike(state, target, attacker)
        bury_the_dead(state)
    else:
        deal_damage(state, target, attacker.values["attack"])


def _strike(state: State, striker: Creature, struck: Creature) -> None:
    if deal_damage(state, struck, striker.values["attack"]) and survives(struck):
        if striker.values.get("toxic"):
            poison(state, struck)
        if striker.values.get("frost"):
            freeze(state, struck)
