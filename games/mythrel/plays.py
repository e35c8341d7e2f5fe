"""Lists, checks and makes plays from the hand, with their costs and first targets."""

from collections.abc import Sequence

from games.core.effect_state import Frame
from games.core.errors import IllegalMove, RuleSource
from games.core.hidden import ensure_holds
from games.core.language.compiler import CompiledEffects
from games.core.language.context import execution_for, frame_for
from games.core.language.costs import (
    costs_vary,
    current_cost,
    held_copy,
    take_from_hand,
    use_up_discounts,
)
from games.core.language.index import index_of
from games.core.language.movement import enter_play, move_into_play, note_played
from games.core.language.phrases import Location, Occurrence
from games.core.language.program import ChooseMode, Restriction
from games.core.language.resolution import queue_ability
from games.core.language.text_rules import leave_to_players
from games.core.language.traversal import walk
from games.core.language.triggers import fire, may_trigger, pending_work
from games.core.moves import GameMove
from games.mythrel import log
from games.mythrel.actions import ACTIONS
from games.mythrel.cards import CREATURE, EQUIPMENT, MythrelCard, SimpleTarget
from games.mythrel.position import (
    ITSELF,
    MAX_CREATURES,
    Aim,
    Creature,
    Play,
    Player,
    State,
    Target,
    all_creatures,
    creatures,
)

_NO_TARGET: Sequence[Aim] = (None,)


def mana_cost(state: State, player: Player, card: MythrelCard, prices_differ: bool) -> int:
    """Return the card's mana cost now. A card that costs life never costs mana."""
    if card.life_cost or not (prices_differ or card.code.own_cost_rules):
        return card.cost
    return current_cost(ACTIONS, state, held_copy(state, player, card), card.cost, ("", "mana"))


def legal_plays(state: State, player: Player, might_hold: Sequence[MythrelCard]) -> list[GameMove]:
    moves: list[GameMove] = []
    values, seat = player.values, player.id
    if "limits" in values and Restriction.CANT_PLAY in values["limits"]:
        return moves
    mana, full = values["mana"], len(player.zones["field"].pieces) >= MAX_CREATURES
    differ = costs_vary(ACTIONS, state, player)
    for card in player.zones["hand"].faces(might_hold):
        if differ or card.has_extra_requirements:
            if not _can_afford(state, player, card) or _fails_requirements(state, player, card):
                continue
        elif card.cost > mana:
            continue
        if full and card.type == CREATURE:
            continue
        if card.targeted_effects or card.manual:
            for target in play_targets(state, player, card):
                moves.append(Play(seat, card, target))
        else:
            moves.append(Play(seat, card))
    return moves


def _can_afford(state: State, player: Player, card: MythrelCard) -> bool:
    if card.life_cost:
        return card.life_cost <= player.values["life"] and card.cost <= player.values["mana"]
    return mana_cost(state, player, card, True) <= player.values["mana"]


def _fails_requirements(state: State, player: Player, card: MythrelCard) -> bool:
    action = card.code.play
    return bool(action.terms) and not action.is_possible(
        execution_for(ACTIONS, state, held_copy(state, player, card))
    )


def play_targets(state: State, player: Player, card: MythrelCard) -> Sequence[Aim]:
    """Return the targets that the card may be played at. None is no target."""
    body = card.targeted_effects
    if body is None or body.first is None:
        return [None, *all_creatures(state), *state.seats] if card.manual else _NO_TARGET
    simple = card.simple_target
    if simple and (plain := _simple_targets(state, player, simple)) is not None:
        return plain
    piece, first = held_copy(state, player, card), body.first
    run = execution_for(ACTIONS, state, piece)
    targets: list[Aim] = [*first.candidates(run)]
    if card.type != CREATURE:
        if len(body.needed) > 1 and not body.can_be_aimed(run):
            return ()
        return targets if body.needs_first else [None, *targets]
    # A creature can be summoned even when its ability has no target.
    if not (targets and body.needs_first):
        targets.insert(0, None)
    aims_at_own_side = first.selector.place is Location.PLAY and player in first.whose(run)
    if aims_at_own_side and first.has_traits(run, piece):
        targets.append(ITSELF)
    return targets


def _simple_targets(state: State, player: Player, aim: SimpleTarget) -> list[Aim] | None:
    """Return `play_targets` faster, or None if some card's text may rule a target out."""
    other = state.seats[1 - player.id]
    sides = ((player, other) if aim.theirs else (player,)) if aim.own else (other,)
    found: list[Target] = []
    for side in sides if aim.creatures else ():
        found += side.zones["field"].pieces
    if aim.players:
        found += sides
    for each in found:
        if "limits" in each.values:
            return None
    targets: list[Aim] = [None, *found] if aim.optional or (aim.summons and not found) else [*found]
    if aim.summons and aim.own and aim.creatures:
        targets.append(ITSELF)
    return targets


def check_play(state: State, move: Play) -> None:
    player, card = state.seats[move.seat], move.card
    ensure_holds(state, player.zones["hand"], card, ACTIONS.deck_rules)
    cost = card.life_cost or mana_cost(state, player, card, True)
    total = "life" if card.life_cost else "mana"
    if cost > (has := ACTIONS.total(player, total)):
        message = f"{card.name} costs {cost} {total}, and {player.name} has {has}."
        raise IllegalMove(message, f"{total}-cost", sample=card.sample)
    if card.type == CREATURE and len(creatures(player)) >= MAX_CREATURES:
        message = f"{player.name} has {MAX_CREATURES} creatures, and there is no room for more."
        raise IllegalMove(message, "creature-limit")
    if Restriction.CANT_PLAY in player.values.get("limits", ()):
        raise IllegalMove(f"A card's text keeps {player.name} from playing cards.", "card-text")
    if _fails_requirements(state, player, card):
        message = f"{player.name} cannot meet the condition or extra cost of {card.name}."
        raise IllegalMove(message, "card-text", sample=card.sample)
    if move.target not in (targets := play_targets(state, player, card)):
        source = RuleSource.PUBLISHER if card.type == EQUIPMENT else RuleSource.RULING
        raise IllegalMove(_wrong_target(move, targets), "target", source, sample=card.sample)


def _wrong_target(move: Play, targets: Sequence[Aim]) -> str:
    card, target = move.card, move.target
    if card.targeted_effects is None or card.targeted_effects.first is None:
        asks = any(isinstance(part, ChooseMode) for part in walk(card.abilities))
        hint = ' Play it without one, and then "choose" its mode and target.' if asks else ""
        return f"{card.name} takes no target as it is played.{hint}"
    aim = card.language.describe(card.targeted_effects.first.selector)
    if not targets:
        wanted = " and ".join(
            card.language.describe(each.selector) for each in card.targeted_effects.needed
        )
        return f"{card.name} is played at {wanted}, and there is none."
    if target is None:
        return f"{card.name} needs a target: {aim}."
    name = card.name if isinstance(target, str) else target.name
    return f"{card.name} is played at {aim}, which {name} is not."


def play_card(state: State, move: Play) -> None:
    player, card, aim = state.seats[move.seat], move.card, move.target
    piece, action = take_from_hand(state, player, card), card.code.play
    target = piece if isinstance(aim, str) else aim
    if target:
        state.log(log.PLAYS_AT, player.id, target.mention, None, (card.name,))
    else:
        state.log(log.PLAYS, player.id, (piece.id, card.name))
    _pay(state, player, piece)
    if card.type == CREATURE:
        move_into_play(state, piece, player.zones["field"])
        enter_play(ACTIONS, state, piece)
    else:
        state.move(piece, player.zones["graveyard"])
    frame = None
    if action.body.steps or action.paying:
        frame = frame_for(ACTIONS, state, piece)
        queue_ability(state, frame, action.body.steps + action.paying)
    if (body := card.targeted_effects) and body.first and (target or body.needs_first):
        # A single target needs no further step, unless a trigger may wait for the targeting.
        done = not target or (body.is_simple and not index_of(ACTIONS, state).triggers)
        for aimed in (
            [frame] if frame and body is action.body else _on_summon_frames(state, piece, body)
        ):
            aimed.targets, aimed.forced = body.first.preset_target(target, done), True
    note_played(ACTIONS, state, player, piece)
    if card.type != CREATURE and may_trigger(ACTIONS, state, piece):
        fire(ACTIONS, state, Occurrence.BURIED, piece)
    if card.manual:
        leave_to_players(state, player.id, card.name)


def _pay(state: State, player: Player, piece: Creature) -> None:
    card = piece.card
    if card.life_cost:
        ACTIONS.pay(state, player, [("life", card.life_cost)])
    elif cost := mana_cost(state, player, card, costs_vary(ACTIONS, state, player)):
        mana = player.values["mana"]
        state.set(player, {"mana": mana - cost if cost < mana else 0})
    if state.ongoing:
        use_up_discounts(ACTIONS, state, piece)


def _on_summon_frames(state: State, creature: Creature, body: CompiledEffects) -> list[Frame]:
    """Return the creature's on-summon ability, which is waiting to resolve."""
    waiting = pending_work(state).triggers
    return [f for f in waiting if f.this.id == creature.id and f.steps == body.steps][:1]
