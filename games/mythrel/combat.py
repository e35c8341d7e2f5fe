"""Lists, checks and resolves attacks."""

from games.core.effect_state import SeatRef
from games.core.errors import IllegalMove, RuleSource
from games.core.events import OccurrenceNoted
from games.core.language.board import DamageSource
from games.core.language.damage import deal_damage
from games.core.language.index import index_of
from games.core.language.phrases import Occurrence
from games.core.language.program import Restriction
from games.core.language.triggers import fire, has_pending_work
from games.core.pieces import Piece, SeatState
from games.mythrel import log
from games.mythrel.actions import ACTIONS, freeze, poison
from games.mythrel.position import Attack, Creature, Player, State, Target, creatures, opponent_of

#: What keeps a creature from attacking: the rule's code, whose rule it is, and how to say it.
_HINDRANCES = {
    "asleep": ("asleep", RuleSource.PUBLISHER, "is asleep until its controller's next turn"),
    "thawing": ("frozen", RuleSource.PUBLISHER, "is frozen, and thaws when this turn ends"),
    "attacked": ("one-attack", RuleSource.RULING, "has attacked already this turn"),
}
_ATTACKS = Occurrence.ATTACKS.value


def is_ready(creature: Creature) -> bool:
    values = creature.values
    if values["asleep"] or values.get("attacked") or values.get("thawing"):
        return False
    return not ("limits" in values and Restriction.CANT_ATTACK in values["limits"])


def attack_targets(defender: Player) -> list[Target]:
    targets: list[Target] = []
    blockers: list[Target] = []
    for creature in defender.zones["field"].pieces:
        values = creature.values
        if not ("limits" in values and Restriction.CANT_BE_ATTACKED in values["limits"]):
            (blockers if values.get("blocker") else targets).append(creature)
    if Restriction.CANT_BE_ATTACKED not in defender.values.get("limits", ()):
        targets.append(defender)
    return blockers or targets


def legal_attacks(player: Player, defender: Player) -> list[Attack]:
    moves: list[Attack] = []
    if "limits" in player.values and Restriction.CANT_ATTACK in player.values["limits"]:
        return moves
    targets, seat = None, player.id
    for attacker in player.zones["field"].pieces:
        values = attacker.values
        if values["asleep"] or values.get("attacked") or values.get("thawing"):
            continue
        targets = targets or attack_targets(defender)
        for target in _within_limits(attacker, targets) if "limits" in values else targets:
            moves.append(Attack(seat, attacker, target))
    return moves


def _within_limits(attacker: Creature, targets: list[Target]) -> list[Target]:
    limits = attacker.values["limits"]
    if Restriction.CANT_ATTACK_PLAYERS in limits:
        targets = [each for each in targets if isinstance(each, Piece)]
    return [] if Restriction.CANT_ATTACK in limits else targets


def check_attack(state: State, move: Attack) -> None:
    player, attacker, target = state.seats[move.seat], move.attacker, move.target
    name, defender, sample = attacker.name, opponent_of(state, player), attacker.card.sample
    if attacker not in creatures(player):
        raise IllegalMove(f"{name} is not one of {player.name}'s creatures.", "controller")
    for flag, (rule, source, why) in _HINDRANCES.items():
        if attacker.values.get(flag):
            raise IllegalMove(f"{name} {why}.", rule, source, sample=sample)
    if target is not defender and target not in creatures(defender):
        raise IllegalMove(
            f"{name} can attack only {defender.name} or one of {defender.name}'s creatures.",
            "attack-target",
        )
    allowed = attack_targets(defender)
    blockers = [each for each in allowed if isinstance(each, Piece) and each.values.get("blocker")]
    if blockers and target not in allowed:
        names = " and ".join(dict.fromkeys(each.name for each in blockers))
        message = f"{names} is a Blocker, so {name} must attack it first."
        if len(blockers) > 1:
            message = f"{defender.name} has Blockers ({names}), so {name} must attack one first."
        raise IllegalMove(message, "blocker", sample=any(each.card.sample for each in blockers))
    if move not in legal_attacks(player, defender):
        message = f"A card's text keeps {name} from attacking {target.name}."
        raise IllegalMove(message, "card-text", sample=sample)


def declare_attack(state: State, move: Attack) -> None:
    attacker, target = move.attacker, move.target
    state.log(log.ATTACKS, attacker.mention, target.mention, None, (move.seat,))
    state.set(attacker, {"attacked": 1})
    state.note(OccurrenceNoted(_ATTACKS, state.values["turn"], move.seat))
    if (state.index or index_of(ACTIONS, state)).triggers:
        fire(ACTIONS, state, Occurrence.ATTACKS, attacker, target)
        fire(ACTIONS, state, Occurrence.ATTACKED, target, attacker)
        if has_pending_work(state):
            state.set(state, {"then": "strike", "attack": (attacker.reference, target.reference)})
            return
    _deal_combat_damage(state, attacker, target)


def resume_attack(state: State) -> None:
    """Resolve the attack that was waiting for its triggers."""
    assert state.values["attack"]
    attacking, attacked = state.values["attack"]
    state.set(state, {"attack": None})
    attacker = state.find(attacking)
    target = state.seats[attacked.id] if isinstance(attacked, SeatRef) else state.find(attacked)
    side = target.zone.seat if isinstance(target, Piece) else attacked.id
    if attacker and target and attacker.zone.seat != side:
        _deal_combat_damage(state, attacker, target)
    else:
        state.log(log.ATTACK_FAILS)


def _deal_combat_damage(state: State, attacker: Creature, target: Target) -> None:
    if isinstance(target, SeatState):
        deal_damage(ACTIONS, state, target, attacker.values["attack"], DamageSource(attacker, True))
        return
    _hit(state, attacker, target)
    limited = "limits" in attacker.values or "limits" in target.values
    if not limited or _strikes_back(target, attacker):
        _hit(state, target, attacker)
    if (state.index or index_of(ACTIONS, state)).triggers:
        fire(ACTIONS, state, Occurrence.DEFENDS, target, attacker)


def _strikes_back(creature: Creature, attacker: Creature) -> bool:
    unanswered = Restriction.CANT_BE_DEFENDED in attacker.values.get("limits", ())
    return not (unanswered or Restriction.CANT_DEFEND in creature.values.get("limits", ()))


def _hit(state: State, striker: Creature, struck: Creature) -> None:
    values = striker.values
    if deal_damage(ACTIONS, state, struck, values["attack"], DamageSource(striker, True)):
        if values.get("toxic") and not ACTIONS.is_dying(struck):
            poison(state, struck)
        if values.get("frost") and not ACTIONS.is_dying(struck):
            freeze(state, struck)
