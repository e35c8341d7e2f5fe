"""Scores a position for the bots, using only public information."""

from functools import lru_cache

from games.battlegrounds.abilities import battle_abilities
from games.battlegrounds.defeats import ACTIONS
from games.battlegrounds.position import HAND, Piece, Player, State, action_of, field, find
from games.battlegrounds.terms import AIRBORNE, ENTITY, FORTIFICATION, STEALTH
from games.core import pieces
from games.core.effect_state import THIS_TURN
from games.core.language import program as g
from games.core.language.compiler import CompiledProgram
from games.core.language.phrases import Occurrence, Stat
from games.core.language.static_rules import TriggerRule

#: More than any position is worth.
WON = 1000.0
_STILL_IN = 20.0


def evaluate(state: State, seat: int) -> float:
    """Return the score of the seat's team less the others' average, roughly in stamina."""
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
    worth = 1.0 + 0.3 * card.total_cost + 0.6 * _income(card.code)
    if "damage" in values:
        passing = [c for c in piece.changes if c.kind == "add" and c.expiry == THIS_TURN]
        health = values["health"] - sum(c.amount for c in passing if c.name == Stat.DEFENSE)
        worth += 0.4 * (health - 0.7 * values["damage"])
    if card.type == ENTITY and battle_abilities(piece):
        evasive = values.get(AIRBORNE) or values.get(STEALTH)
        worth += ACTIONS.number(piece, Stat.ATTACK, None) * (1.2 if evasive else 0.8)
    # A card with unpaid upkeep counts half, so that bots find it worth paying for.
    return worth / 2 if values.get("due") else worth


@lru_cache(maxsize=1024)
def _income(code: CompiledProgram) -> int:
    """Return how much a card gives in each upkeep."""
    return sum(
        effect.amount
        for rule in code.static_rules
        if isinstance(rule, TriggerRule) and rule.listeners[0].on is Occurrence.TURN_STARTS
        for effect in rule.body.effects
        if isinstance(effect, g.Gain) and isinstance(effect.amount, int)
    )


def _threats(state: State) -> list[tuple[int, float]]:
    """Return what the damage on the chain will cost each seat, so attacks count before landing."""
    threats: list[tuple[int, float]] = []
    for link in state.values["chain"]:
        target, effects = find(state, link.target), action_of(state, link).body.effects
        blows = (each.amount for each in effects if isinstance(each, g.Damage))
        amount = sum(blow for blow in blows if isinstance(blow, int))
        if isinstance(target, pieces.SeatState):
            threats.append((target.id, amount))
        elif target and amount and "damage" in target.values:
            lethal = amount >= target.values["health"] - target.values["damage"]
            threats.append((target.zone.seat, _card_worth(target) if lethal else 0.28 * amount))
    return threats
