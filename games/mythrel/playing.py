"""Playing a card: its cost and its first target."""

from collections.abc import Sequence

from games.core import log as core_log
from games.core.effect_state import Frame
from games.core.errors import IllegalMove, RuleSource
from games.core.hidden import ensure_holds
from games.core.language.compiler import Body
from games.core.language.index import index_of
from games.core.language.moving import enter_play, move_into_play, note_played
from games.core.language.phrases import Location, Occurrence
from games.core.language.prices import (
    held_copy,
    price,
    prices_vary,
    take_from_hand,
    use_up_discounts,
)
from games.core.language.program import ChooseMode, Limit
from games.core.language.resolving import begin
from games.core.language.run import frame_for, run_for
from games.core.language.traversal import walk
from games.core.language.triggers import is_heard, signal, work_of
from games.core.moves import GameMove
from games.mythrel import log
from games.mythrel.cards import CREATURE, EQUIPMENT, MythrelCard, PlainAim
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
from games.mythrel.verbs import VERBS

_NO_TARGET: Sequence[Aim] = (None,)


def mana_cost(state: State, player: Player, card: MythrelCard, prices_differ: bool) -> int:
    """A card that costs life costs no mana, whatever changes costs."""
    if card.life_cost or not (prices_differ or card.code.own_prices):
        return card.cost
    return price(VERBS, state, held_copy(state, player, card), card.cost, ("", "mana"))


def plays(state: State, player: Player, might_hold: Sequence[MythrelCard]) -> list[GameMove]:
    moves: list[GameMove] = []
    values, seat = player.values, player.id
    if "limits" in values and Limit.CANT_PLAY in values["limits"]:
        return moves
    mana, full = values["mana"], len(player.zones["field"].pieces) >= MAX_CREATURES
    differ = prices_vary(VERBS, state, player)
    for card in player.zones["hand"].faces(might_hold):
        if differ or card.has_own_terms:
            if not _can_afford(state, player, card) or _unmet_terms(state, player, card):
                continue
        elif card.cost > mana:
            continue
        if full and card.type == CREATURE:
            continue
        if card.aimed or card.manual:
            for target in play_targets(state, player, card):
                moves.append(Play(seat, card, target))
        else:
            moves.append(Play(seat, card))
    return moves


def _can_afford(state: State, player: Player, card: MythrelCard) -> bool:
    if card.life_cost:
        return card.life_cost <= player.values["life"] and card.cost <= player.values["mana"]
    return mana_cost(state, player, card, True) <= player.values["mana"]


def _unmet_terms(state: State, player: Player, card: MythrelCard) -> bool:
    action = card.code.play
    return bool(action.terms) and not action.is_possible(
        run_for(VERBS, state, held_copy(state, player, card))
    )


def play_targets(state: State, player: Player, card: MythrelCard) -> Sequence[Aim]:
    """What the card may be played at, with None for nothing."""
    body = card.aimed
    if body is None or body.first is None:
        return [None, *all_creatures(state), *state.seats] if card.manual else _NO_TARGET
    if card.plain_aim and (plain := _plain_targets(state, player, card.plain_aim)) is not None:
        return plain
    piece, first = held_copy(state, player, card), body.first
    run = run_for(VERBS, state, piece)
    targets: list[Aim] = [*first.candidates(run)]
    if card.type != CREATURE:
        if len(body.needed) > 1 and not body.can_be_aimed(run):
            return ()
        return targets if body.needs_first else [None, *targets]
    # A creature is summoned even when its ability has nothing else to act on.
    if not (targets and body.needs_first):
        targets.insert(0, None)
    if (
        first.selector.place is Location.PLAY
        and player in first.whose(run)
        and first.looks(run, piece)
    ):
        targets.append(ITSELF)
    return targets


def _plain_targets(state: State, player: Player, aim: PlainAim) -> list[Aim] | None:
    """As `play_targets`, but quicker. None if some card's text may rule a target out."""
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
    ensure_holds(state, player.zones["hand"], card, VERBS.deck_rules)
    cost = card.life_cost or mana_cost(state, player, card, True)
    total = "life" if card.life_cost else "mana"
    if cost > (has := VERBS.total(player, total)):
        message = f"{card.name} costs {cost} {total}, and {player.name} has {has}."
        raise IllegalMove(message, f"{total}-cost", sample=card.sample)
    if card.type == CREATURE and len(creatures(player)) >= MAX_CREATURES:
        message = f"{player.name} has {MAX_CREATURES} creatures, and there is no room for more."
        raise IllegalMove(message, "creature-limit")
    if Limit.CANT_PLAY in player.values.get("limits", ()):
        raise IllegalMove(f"A card's text keeps {player.name} from playing cards.", "card-text")
    if _unmet_terms(state, player, card):
        message = f"{player.name} cannot meet the terms that {card.name} sets for playing it."
        raise IllegalMove(message, "card-text", sample=card.sample)
    if move.target not in (targets := play_targets(state, player, card)):
        source = RuleSource.PUBLISHER if card.type == EQUIPMENT else RuleSource.RULING
        raise IllegalMove(_wrong_target(move, targets), "target", source, sample=card.sample)


def _wrong_target(move: Play, targets: Sequence[Aim]) -> str:
    card, target = move.card, move.target
    if card.aimed is None or card.aimed.first is None:
        asks = any(isinstance(part, ChooseMode) for part in walk(card.abilities))
        hint = ' Play it without one, and then "choose" its mode and target.' if asks else ""
        return f"{card.name} takes no target as it is played.{hint}"
    aim = card.language.describe(card.aimed.first.selector)
    if not targets:
        wanted = " and ".join(card.language.describe(each.selector) for each in card.aimed.needed)
        return f"{card.name} is played at {wanted}, and there is none."
    if target is None:
        return f"{card.name} needs a target: {aim}."
    name = card.name if isinstance(target, str) else target.name
    return f"{card.name} is played at {aim}, which {name} is not."


def play(state: State, move: Play) -> None:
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
        enter_play(VERBS, state, piece)
    else:
        state.move(piece, player.zones["graveyard"])
    frame = None
    if action.body.steps or action.paying:
        frame = frame_for(VERBS, state, piece)
        frame.steps = action.body.steps + action.paying
        begin(state, frame)
    if (body := card.aimed) and body.first and (target or body.needs_first):
        # Nothing is left to do about a sole target, unless a trigger may wait for it.
        done = not target or (body.is_simple and not index_of(VERBS, state).triggers)
        for aimed in [frame] if frame and body is action.body else _summoning(state, piece, body):
            aimed.targets, aimed.forced = body.first.named_ahead(target, done), True
    note_played(VERBS, state, player, piece)
    if card.type != CREATURE and is_heard(VERBS, state, piece):
        signal(VERBS, state, Occurrence.BURIED, piece)
    if card.manual:
        state.set(state, {"manual": player.id})
        state.log(core_log.MANUAL, card.name)


def _pay(state: State, player: Player, piece: Creature) -> None:
    card = piece.card
    if card.life_cost:
        VERBS.pay(state, player, [("life", card.life_cost)])
    elif cost := mana_cost(state, player, card, prices_vary(VERBS, state, player)):
        mana = player.values["mana"]
        state.set(player, {"mana": mana - cost if cost < mana else 0})
    if state.ongoing:
        use_up_discounts(VERBS, state, piece)


def _summoning(state: State, creature: Creature, body: Body) -> list[Frame]:
    """Its on-summon ability, which is waiting to resolve."""
    waiting = work_of(state).triggers
    return [f for f in waiting if f.this.id == creature.id and f.steps == body.steps][:1]
