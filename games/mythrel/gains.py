"""Works out what a plain move adds to `evaluate`, far faster than a bot could try it.

This repeats the rules of combat, of the turn's end, and of the cards in `plain_effects.py`, in
positions where no other card interferes. For anything else the gain is None.
`tests/games/mythrel/test_gains.py` checks each gain against the move itself.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from games.core.language.context import MAX_NUMBER
from games.core.language.index import RuleIndex, index_of
from games.core.language.phrases import Occurrence
from games.core.moves import GameMove, SimpleMove
from games.core.pieces import Piece
from games.mythrel.actions import ACTIONS, values_on_arrival
from games.mythrel.cards import CREATURE, SPELL
from games.mythrel.evaluation import CARD_IN_HAND, MANA_A_TURN, text_worth, worth
from games.mythrel.plain_effects import PlainStep
from games.mythrel.position import MAX_MANA, Attack, CreatureValues, Play, Player, State

_OF_A_PLAY = frozenset({Occurrence.ENTERS, Occurrence.PLAYED})
_OF_A_TURN = frozenset({Occurrence.TURN_STARTS, Occurrence.TURN_ENDS})
_OF_AN_ATTACK = frozenset({Occurrence.ATTACKS, Occurrence.ATTACKED, Occurrence.DEFENDS})
#: The triggers that each kind of move is sure not to fire.
_NOT_BY_ATTACKING = _OF_A_PLAY | _OF_A_TURN | {Occurrence.DRAWN}
_NOT_BY_PLAYING = _OF_AN_ATTACK | _OF_A_TURN
_NOT_BY_ENDING = _OF_A_PLAY | _OF_AN_ATTACK
_BURIED = Occurrence.BURIED


def known_gains(state: State, moves: Sequence[GameMove]) -> Iterator[float | None]:
    index = state.index or index_of(ACTIONS, state)
    if not _is_plain(state, index):
        yield from [None] * len(moves)
        return
    waiting = frozenset(index.triggers)
    for move in moves:
        if type(move) is Attack and waiting <= _NOT_BY_ATTACKING:
            yield _attack_gain(move)
        elif type(move) is Play and waiting <= _NOT_BY_PLAYING:
            yield _play_gain(state, move)
        elif type(move) is SimpleMove and move.verb == "end" and waiting <= _NOT_BY_ENDING:
            yield _ending_gain(state, move.seat)
        else:
            yield None


def _is_plain(state: State, index: RuleIndex) -> bool:
    """Return whether only triggers could make a move do more than its card and the rules say."""
    if state.paused or state.ongoing or index.auras or index.preventions:
        return False
    for player in state.seats:
        if player.changes or player.values.get("shield") or player.values.get("out"):
            return False
        for creature in player.zones["field"].pieces:
            if creature.values.get("shield") or _BURIED in creature.card.code.own_triggers:
                return False
            for change in creature.changes:
                if change.expiry or change.kind in ("limit", "counter"):
                    return False
    return True


def _attack_gain(move: Attack) -> float | None:
    attacker, target = move.attacker, move.target
    ours = attacker.values
    if not isinstance(target, Piece):
        return ours["attack"] if ours["attack"] < target.values["life"] else None
    theirs = target.values
    return _loss(theirs, text_worth(target), ours) - _loss(ours, text_worth(attacker), theirs)


def _loss(values: CreatureValues, text: int, hit: CreatureValues) -> float:
    """Return the worth that a creature loses to a hit with this attack and these keywords."""
    if not (amount := hit["attack"]):
        return 0
    after = values.copy()
    if values.get("ward"):
        after["ward"] = 0
    else:
        after["damage"] += amount
        if after["damage"] >= values["defense"]:
            return worth(values) + text
        if hit.get("toxic"):
            after["poisoned"] = 1
        if hit.get("frost"):
            after["frozen"] = 1
    return worth(values) - worth(after)


def _play_gain(state: State, move: Play) -> float | None:
    card, target, player = move.card, move.target, state.seats[move.seat]
    if (effect := card.plain_effect) is None:
        return None
    if state.special_changes and any(piece.changes for piece in player.zones["hand"].pieces):
        return None
    gain = -CARD_IN_HAND
    if card.type == CREATURE:
        arrived = values_on_arrival(card.attack or 0, card.defense or 1, card.printed_keywords)
        gain += worth(arrived)
    own, other = effect.own, effect.other
    if isinstance(target, Piece):
        change = _change(target.values, text_worth(target), effect.target, card.type == SPELL)
        gain += change if target.zone.seat == move.seat else -change
    elif isinstance(target, str):  # The creature aims at itself.
        gain += _change(arrived, 0, effect.target, by_spell=False)
    elif target is player:
        own = effect.target + own
    elif target:
        other = effect.target + other
    elif effect.target and (len(effect.target) > 1 or own or other):
        return None  # The rest of the text may or may not happen without its target.
    if not (own or other):
        return gain
    ours, theirs = _player_change(player, own), _player_change(state.seats[1 - move.seat], other)
    return None if ours is None or theirs is None else gain + ours - theirs


def _change(values: CreatureValues, text: int, steps: Sequence[PlainStep], by_spell: bool) -> float:
    """Return the worth that a creature gains from these steps."""
    after: Any = values.copy()
    for what, name, amount in steps:
        if what == "destroy":
            after["defense"] = 0
        elif what == "damage" and amount and after.get("ward") and not by_spell:
            after["ward"] = 0
        elif what == "damage":
            after["damage"] += amount
        elif what == "add":
            after[name] = max(0, min(MAX_NUMBER, after[name] + amount))
        elif what == "set":
            after[name] = amount
            if name == "defense":
                after["damage"] = 0
    left = -text if after["damage"] >= after["defense"] else worth(after)
    return left - worth(values)


def _player_change(player: Player, steps: Sequence[PlainStep]) -> float | None:
    """Return the strength that a player gains from these steps, or None if they might lose."""
    damage = life = cards = 0
    for what, _, amount in steps:
        if what == "damage":
            damage += amount
        elif what == "gain":
            life += amount
        elif what == "draw":
            cards += amount
    if damage >= player.values["life"] or (cards and cards >= (player.zones["deck"].count or 0)):
        return None
    return life - damage + CARD_IN_HAND * cards


def _ending_gain(state: State, seat: int) -> float | None:
    other = state.seats[1 - seat]
    if state.values["turn"] < 2 or (other.zones["deck"].count or 0) < 2:
        return None
    gain = -CARD_IN_HAND - MANA_A_TURN * min(MAX_MANA - other.values["max_mana"], 1)
    for creature in state.seats[seat].zones["field"].pieces:
        if creature.values.get("thawing"):
            gain += worth(creature.values | {"thawing": 0}) - worth(creature.values)
    for creature in other.zones["field"].pieces:
        if creature.values.get("poisoned"):
            gain += _loss(creature.values, text_worth(creature), {"attack": 1})
    return gain
