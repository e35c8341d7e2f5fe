"""Scores a position for the bots, roughly in points of life, using only public information."""

from collections.abc import Sequence

from games.core.effect_state import LastingChange
from games.core.language.phrases import Stat
from games.core.language.program import Restriction
from games.mythrel.position import Creature, CreatureValues, Player, State

CARD_IN_HAND = 1.0
MANA_A_TURN = 0.5


def evaluate(state: State, seat: int) -> float:
    return _strength(state, state.seats[seat]) - _strength(state, state.seats[1 - seat])


def _strength(state: State, player: Player) -> float:
    values, zones = player.values, player.zones
    hand = CARD_IN_HAND * len(zones["hand"].pieces)
    strength = values["life"] + hand + MANA_A_TURN * values["max_mana"]
    for creature in zones["field"].pieces:
        strength += worth(creature.values, creature.changes) + text_worth(creature)
    for each in state.ongoing:
        strength += 0.5 * (each.frame.seat == player.id)
    return strength


def worth(values: CreatureValues, changes: Sequence[LastingChange] = ()) -> float:
    """Return the worth of a creature with these values, apart from its text."""
    attack: float = values["attack"]
    defense: float = values["defense"] - values["damage"]
    for change in changes:
        # A bonus that ends with the turn is worth only the one attack that it can help.
        if change.expiry and change.kind == "add" and change.name == Stat.ATTACK:
            attack -= change.amount * (1 if values["asleep"] or values.get("attacked") else 0.4)
        elif change.expiry and change.kind == "add":
            defense -= change.amount
    if "limits" in values and Restriction.CANT_ATTACK in values["limits"]:
        attack *= 0.3
    elif values.get("frozen") or values.get("thawing"):
        attack *= 0.7
    if values.get("poisoned"):
        defense *= 0.6
    keywords = 1.5 * values.get("ward", 0) + values.get("toxic", 0)
    keywords += 0.5 * (values.get("blocker", 0) + values.get("frost", 0))
    return 1.5 * attack + defense + keywords


def text_worth(creature: Creature) -> int:
    """Return how many rules the creature has in force."""
    printed, given = len(creature.card.code.static_rules), 0
    for change in creature.changes:
        if change.kind == "ability":
            given += 1
        elif change.kind == "silence":
            printed = 0
    return printed + given
