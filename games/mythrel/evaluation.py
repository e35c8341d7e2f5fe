"""Scores a position for the bots, roughly in points of life, using only public information."""

from games.core.language.index import is_silenced
from games.core.language.phrases import Stat
from games.core.language.program import Restriction
from games.mythrel.position import Creature, Player, State, creatures


def evaluate(state: State, seat: int) -> float:
    return _strength(state, state.seats[seat]) - _strength(state, state.seats[1 - seat])


def _strength(state: State, player: Player) -> float:
    values = player.values
    board = sum(map(_worth, creatures(player)))
    ongoing = sum(each.frame.seat == player.id for each in state.ongoing)
    hand = len(player.zones["hand"].pieces)
    return values["life"] + board + hand + 0.5 * values["max_mana"] + 0.5 * ongoing


def _worth(creature: Creature) -> float:
    values = creature.values
    attack: float = values["attack"]
    defense: float = values["defense"] - values["damage"]
    for change in creature.changes:
        # A bonus that ends with the turn is worth only the one attack that it can help.
        if change.expiry and change.kind == "add" and change.name == Stat.ATTACK:
            attack -= change.amount * (1 if values["asleep"] or values.get("attacked") else 0.4)
        elif change.expiry and change.kind == "add":
            defense -= change.amount
    if Restriction.CANT_ATTACK in values.get("limits", ()):
        attack *= 0.3
    elif values.get("frozen") or values.get("thawing"):
        attack *= 0.7
    if values.get("poisoned"):
        defense *= 0.6
    keywords = 1.5 * values.get("ward", 0) + values.get("toxic", 0)
    keywords += 0.5 * (values.get("blocker", 0) + values.get("frost", 0))
    text = 0 if is_silenced(creature) else len(creature.card.code.static_rules)
    text += sum(change.kind == "ability" for change in creature.changes)
    return 1.5 * attack + defense + keywords + text
