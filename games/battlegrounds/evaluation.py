"""A quick guess at who is ahead, from what everyone can see."""

from games.battlegrounds.effects import (
    AIRBORNE,
    ENTITY,
    FORTIFICATION,
    STEALTH,
    Damage,
    Gain,
    When,
)
from games.battlegrounds.position import (
    HAND,
    Piece,
    Player,
    State,
    ability_of,
    armaments_of,
    field,
    links,
    pointed_at,
)
from games.core import pieces

#: More than any position is worth.
WON = 1000.0
_STILL_IN = 20.0


def evaluate(state: State, seat: int) -> float:
    """The seat's side less the average of the others, in about points of stamina."""
    team = state.seats[seat].team
    if state.outcome:
        return WON if seat in state.outcome.winners else 0.0 if seat in state.outcome.tied else -WON
    worth = dict.fromkeys(state.setup.teams, 0.0)
    for player in state.seats:
        if not player.values["out"]:
            worth[player.team] += _worth(player)
    for victim, loss in _threats(state):
        worth[state.seats[victim].team] -= loss
    own = worth.pop(team)
    return own - sum(worth.values()) / len(worth) if own else -WON


def _worth(player: Player) -> float:
    values, cards = player.values, field(player)
    purse = 0.3 * values["gold"] + 0.2 * values["honor"] + 0.5 * len(player.zones[HAND].pieces)
    can_deploy = any(piece.card.type == FORTIFICATION for piece in cards)
    return _STILL_IN + values["stamina"] + purse + 2 * can_deploy + sum(map(_card_worth, cards))


def _card_worth(piece: Piece) -> float:
    card, values = piece.card, piece.values
    worth = 1.0 + 0.3 * sum(count for _, count in card.price.amounts)
    for ability in card.abilities:
        if ability.when is When.UPKEEP:
            worth += 0.6 * sum(e.amount for e in ability.effects if isinstance(e, Gain))
    if "damage" in values:
        worth += 0.4 * (values["health"] - values.get("turn_health", 0) - 0.7 * values["damage"])
    if card.type == ENTITY:
        evasive = values.get(AIRBORNE) or values.get(STEALTH)
        worth += _hardest_blow(piece) * (1.2 if evasive else 0.8)
    # Half of an unpaid card is as good as lost, so that paying for it is worth the gold.
    return worth / 2 if values.get("due") else worth


def _hardest_blow(entity: Piece) -> int:
    blows = [
        effect.amount + entity.values.get("bonus", 0)
        for holder in (entity, *armaments_of(entity))
        for ability in holder.card.abilities
        if ability.when is When.ATTACK
        for effect in ability.effects
        if isinstance(effect, Damage)
    ]
    return max(blows, default=0)


def _threats(state: State) -> list[tuple[int, float]]:
    """What the damage on the chain will cost whom, so that an attack counts before it lands."""
    threats: list[tuple[int, float]] = []
    for link in links(state):
        target = pointed_at(state, link.target)
        amount = sum(e.amount for e in ability_of(state, link).effects if isinstance(e, Damage))
        if isinstance(target, pieces.Seat):
            threats.append((target.id, amount))
        elif target and amount and "damage" in target.values:
            lethal = amount >= target.values["health"] - target.values["damage"]
            threats.append((target.zone.seat, _card_worth(target) if lethal else 0.28 * amount))
    return threats
