"""Playing a card: its cost, its target and its effects."""

from collections.abc import Sequence

from games.core.errors import IllegalMove, Source
from games.core.hidden import ensure_holds, produce
from games.core.pieces import Piece, Seat
from games.mythrel import effects as fx
from games.mythrel.cards import CREATURE, EQUIPMENT, SPELL, MythrelCard
from games.mythrel.damage import bury_the_dead, deal_damage, destroy, freeze, poison
from games.mythrel.effects import Aim, Effect, Keyword, Who
from games.mythrel.position import (
    MAX_CREATURES,
    Creature,
    Play,
    Player,
    State,
    Target,
    all_creatures,
    creatures,
    name_of,
    opponent_of,
)
from games.mythrel.turns import draw


def can_afford(player: Player, card: MythrelCard) -> bool:
    return card.cost <= player.values["mana"] and (card.life_cost or 0) <= player.values["life"]


def has_room(player: Player, card: MythrelCard) -> bool:
    return card.type != CREATURE or len(creatures(player)) < MAX_CREATURES


def play_targets(state: State, player: Player, card: MythrelCard) -> Sequence[Target | None]:
    """What the card may be played at, with None for nothing."""
    targets: Sequence[Target]
    match card.aim:
        case None:
            return [None, *all_creatures(state), *state.seats] if card.manual else [None]
        case Aim.CREATURE:
            targets = all_creatures(state)
        case Aim.OWN_CREATURE:
            targets = creatures(player)
        case Aim.ENEMY_CREATURE:
            targets = creatures(opponent_of(state, player))
        case Aim.PLAYER:
            targets = state.seats
        case Aim.ANY:
            targets = [*all_creatures(state), *state.seats]
    # A creature is summoned even when its ability has nothing to act on.
    return [None] if not targets and card.type == CREATURE else targets


def check_play(state: State, move: Play) -> None:
    player, card = state.seats[move.seat], move.card
    ensure_holds(state, player.zones["hand"], card)
    if not can_afford(player, card):
        total, price = ("life", card.life_cost) if card.life_cost else ("mana", card.cost)
        message = (
            f"{card.name} costs {price} {total}, and {player.name} has {player.values[total]}."
        )
        raise IllegalMove(message, f"{total}-cost", sample=card.sample)
    if not has_room(player, card):
        message = f"{player.name} has {MAX_CREATURES} creatures, and there is no room for more."
        raise IllegalMove(message, "creature-limit")
    if move.target not in (targets := play_targets(state, player, card)):
        source = Source.PUBLISHER if card.type == EQUIPMENT else Source.RULING
        raise IllegalMove(_wrong_target(move, targets), "target", source, sample=card.sample)


def _wrong_target(move: Play, targets: Sequence[Target | None]) -> str:
    card = move.card
    if card.aim is None:
        return f"{card.name} takes no target."
    if move.target is not None:
        return f"{card.name} is played at {card.aim}, which {name_of(move.target)} is not."
    if targets:
        return f"{card.name} needs a target: {card.aim}."
    return f"{card.name} is played at {card.aim}, and there is none."


def play(state: State, move: Play) -> None:
    player, card, target = state.seats[move.seat], move.card, move.target
    piece = produce(state, player.zones["hand"], card)
    state.say(f"{player.name} plays {card.name}{f' at {name_of(target)}' if target else ''}.")
    if card.life_cost:
        state.set(player, life=max(0, player.values["life"] - card.life_cost))
        state.say(f"{player.name} pays {card.life_cost} life and has {player.values['life']}.")
    elif card.cost:
        state.set(player, mana=max(0, player.values["mana"] - card.cost))
    if card.type == CREATURE:
        state.move(piece, player.zones["field"])
        arrive(state, piece)
    else:
        state.move(piece, player.zones["graveyard"])
    for effect in card.effects:
        for reached in _reach(state, effect.who, piece, move):
            if isinstance(reached, Seat):
                _affect_player(state, effect, reached)
            elif reached.zone.name == "field":
                _affect_creature(state, effect, reached, spell=card.type == SPELL)
    if card.effects:
        bury_the_dead(state)
    if card.manual:
        state.say(f"The players apply the text of {card.name} themselves.")


def arrive(state: State, creature: Creature) -> None:
    card = creature.card
    flags = {keyword.lower(): 1 for keyword in card.keywords}
    asleep = int("swift" not in flags)
    body = {"attack": card.attack or 0, "defense": card.defense or 1}
    state.set(creature, **body, damage=0, asleep=asleep, **flags)


def _reach(state: State, who: Who, source: Piece[MythrelCard], move: Play) -> Sequence[Target]:
    player = state.seats[move.seat]
    if who is Who.TARGET:
        return [move.target] if move.target else []
    opponent = opponent_of(state, player)
    reached: dict[Who, Sequence[Target]] = {
        Who.THIS: [source],
        Who.OWN: creatures(player),
        Who.OTHER_OWN: [creature for creature in creatures(player) if creature is not source],
        Who.ENEMIES: creatures(opponent),
        Who.CREATURES: all_creatures(state),
        Who.YOU: [player],
        Who.OPPONENT: [opponent],
        Who.PLAYERS: [player, opponent],
    }
    return list(reached[who])


def _affect_player(state: State, effect: Effect, player: Player) -> None:
    match effect:
        case fx.Damage(amount=amount):
            deal_damage(state, player, amount)
        case fx.Draw(amount=amount):
            draw(state, player, amount)
        case fx.GainLife(amount=amount):
            state.set(player, life=player.values["life"] + amount)
            state.say(f"{player.name} gains {amount} life and has {player.values['life']}.")


def _affect_creature(state: State, effect: Effect, creature: Creature, *, spell: bool) -> None:
    name, values = creature.card.name, creature.values
    match effect:
        case fx.Damage(amount=amount):
            deal_damage(state, creature, amount, spell=spell)
        case fx.Destroy():
            destroy(state, creature)
        case fx.Buff(attack=attack, defense=defense):
            attack, defense = max(0, values["attack"] + attack), max(0, values["defense"] + defense)
            state.set(creature, attack=attack, defense=defense)
            state.say(f"{name} is now {attack}/{defense}.")
        case fx.SetValues(attack=attack, defense=defense):
            state.set(creature, attack=attack, defense=defense, damage=0)
            state.say(f"{name} is set to {attack}/{defense}.")
        case fx.Grant(keyword=keyword):
            state.set(creature, **{keyword.lower(): 1})
            if keyword is Keyword.SWIFT:
                state.set(creature, asleep=0)
            state.say(f"{name} gains {keyword}.")
        case fx.Poison():
            poison(state, creature)
        case fx.Freeze():
            freeze(state, creature)
