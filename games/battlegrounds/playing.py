"""Playing a card from the hand, and using the ability of one in play."""

from collections.abc import Sequence

from games.battlegrounds import log
from games.battlegrounds import refusals as no
from games.battlegrounds.abilities import (
    NO_TARGET,
    activate,
    first_targets,
    in_time,
    refusal_to_activate,
    timing_words,
    why_not_activate,
    why_nothing_to_cancel,
)
from games.battlegrounds.armaments import ensure_may_wield, give, wielders_for
from games.battlegrounds.cards import BattleCard
from games.battlegrounds.cost_words import write_cost
from games.battlegrounds.defeats import VERBS
from games.battlegrounds.ladder import ensure_aimed
from games.battlegrounds.links import add_link, frame_of, responders
from games.battlegrounds.moves import Play, Use
from games.battlegrounds.position import (
    CHAIN,
    FIELD,
    HAND,
    Link,
    Piece,
    Player,
    State,
    Target,
    field,
    has_mage,
    is_limited,
)
from games.battlegrounds.resources import can_afford, holdings, pay
from games.battlegrounds.terms import ARMAMENT, DEPLOYMENT, EFFECT, ENTITY, FORTIFICATION, RESOURCES
from games.core import log as core_log
from games.core.hidden import ensure_holds
from games.core.language.board import Amounts
from games.core.language.moving import enter_play, move_into_play, note_played
from games.core.language.prices import (
    held_copy,
    price,
    prices_vary,
    take_from_hand,
    use_up_discounts,
)
from games.core.language.program import Cost, Limit
from games.core.language.resolving import begin
from games.core.language.run import frame_for, run_for
from games.core.moves import GameMove


def plays_and_uses(
    state: State, player: Player, might_hold: Sequence[BattleCard], *, responds: bool
) -> list[GameMove]:
    seat, deploying = player.id, not responds and state.values["phase"] == DEPLOYMENT
    moves: list[GameMove] = []
    for card in player.zones[HAND].faces(might_hold):
        if (deploying or card.timing) and not why_not_play(state, player, card, responds):
            for target in _play_targets(state, player, card):
                moves.append(Play(seat, card, target, responds))
    for holder in player.zones[FIELD].pieces:
        for number in holder.card.usable:
            if not why_not_activate(VERBS, state, player, holder, number, in_chain=responds):
                for target in _use_targets(state, holder, number):
                    moves.append(Use(seat, holder, number, target, responds))
    return moves


def price_now(state: State, player: Player, card: BattleCard) -> Amounts:
    if not (card.code.own_prices or prices_vary(VERBS, state, player)):
        return card.price.amounts
    piece, printed = held_copy(state, player, card), dict(card.price.amounts)
    names = {name: (name, "") if name == card.usual_resource else (name,) for name in RESOURCES}
    prices = {name: price(VERBS, state, piece, printed.get(name, 0), names[name]) for name in names}
    return [(name, amount) for name, amount in prices.items() if amount]


def why_not_play(state: State, player: Player, card: BattleCard, responds: bool) -> no.Why | None:
    deploying = card.type != EFFECT and not responds and state.values["phase"] == DEPLOYMENT
    if not (deploying or (card.timing and in_time(state, player, card.timing))):
        if card.timing:
            return no.TIMING
        return no.UNRESOLVED if responds and player.id == state.values["active"] else no.PHASE
    if card.type == ENTITY:
        if FORTIFICATION not in [piece.card.type for piece in field(player)]:
            return no.FORTIFICATION
        if card.is_magic and not has_mage(player):
            return no.MAGIC_ENTITY
    if not can_afford(player, price_now(state, player, card)):
        return no.COST
    if is_limited(player, Limit.CANT_PLAY):
        return no.BARRED_BY_TEXT
    action = card.code.play
    if action.terms and not action.is_possible(
        run_for(VERBS, state, held_copy(state, player, card))
    ):
        return no.TERMS
    return why_nothing_to_cancel(state, card.cancels) if card.cancels else None


def _play_targets(state: State, player: Player, card: BattleCard) -> Sequence[Target | None]:
    if card.type == ARMAMENT:
        return [*wielders_for(player, card), None]
    body = card.code.play.body
    if body.first is None:
        return NO_TARGET
    return first_targets(VERBS, state, held_copy(state, player, card), body)


def _use_targets(state: State, holder: Piece, number: int) -> Sequence[Target | None]:
    return first_targets(VERBS, state, holder, holder.card.activated[number].action.body)


def check_play(state: State, player: Player, move: Play) -> None:
    card, active = move.card, state.seats[state.values["active"]]
    if why := why_not_play(state, player, card, move.responds):
        amounts = price_now(state, player, card)
        timing = timing_words(card.timing) if card.timing else ""
        raise (no.TURN if why is no.PHASE and player is not active else why).refusal(
            card,
            player=player.name,
            active=active.name,
            cost=write_cost(Cost(tuple(amounts))),
            has=holdings(player, amounts),
            timing=timing if card.type == EFFECT else f"in your deployment or {timing}",
            what=f"{card.name} is deployed",
            wanted=DEPLOYMENT,
            phase=state.values["phase"],
        )
    ensure_holds(state, player.zones[HAND], card, VERBS.deck_rules)
    aim = card.code.play.body.aim
    if card.type == ARMAMENT and move.target:
        ensure_may_wield(player, move.target, card)
    elif aim or not (card.manual and card.type == EFFECT):  # Only the players know its aim.
        ensure_aimed(state, card, aim, move.target, _play_targets(state, player, card), player)


def check_use(state: State, player: Player, move: Use) -> None:
    holder, number = move.holder, move.number
    if holder not in field(player):
        raise no.CONTROLLER.refusal(holder.card, player=player.name)
    if why := why_not_activate(VERBS, state, player, holder, number, in_chain=move.responds):
        raise refusal_to_activate(state, why, player, holder, number)
    aim = holder.card.activated[number].action.body.aim
    ensure_aimed(state, holder.card, aim, move.target, _use_targets(state, holder, number), player)


def play(state: State, player: Player, move: Play) -> None:
    card, target = move.card, move.target
    piece = take_from_hand(state, player, card)
    pay(state, player, price_now(state, player, card))
    use_up_discounts(VERBS, state, piece)
    if card.type == EFFECT:
        forced = target not in _play_targets(state, player, card)
        _log(state, player, "responds with" if move.responds else "plays", piece, target)
        state.move(piece, player.zones[CHAIN])
        add_link(
            VERBS, state, Link(player.id, card.name, None, piece.reference, None), target, forced
        )
    else:
        _deploy(state, player, piece, target)
    note_played(VERBS, state, player, piece)


def _deploy(state: State, player: Player, piece: Piece, wielder: Target | None) -> None:
    card = piece.card
    state.log(log.DEPLOYS, player.id, piece.mention)
    move_into_play(state, piece, player.zones[FIELD])
    if card.type == ARMAMENT and wielder:
        VERBS.arrive(state, piece)
        give(state, piece, wielder)
    enter_play(VERBS, state, piece)
    if paying := card.code.play.paying:
        frame = frame_for(VERBS, state, piece)
        frame.steps = paying
        begin(state, frame)
    if card.manual:
        state.set(state, {"manual": player.id})
        state.log(core_log.MANUAL, card.name)
    if state.values["waiting"]:
        state.set(state, {"waiting": responders(state, player.id)})


def use(state: State, player: Player, move: Use) -> None:
    holder, target = move.holder, move.target
    ability = holder.card.activated[move.number]
    forced = target not in _use_targets(state, holder, move.number)
    _log(state, player, "responds with" if move.responds else "uses", holder, target)
    link = activate(VERBS, state, player, holder, move.number, attack=False)
    if ability.income:
        frame = frame_of(link)
        frame.steps = ability.action.body.steps + ability.action.paying
        begin(state, frame)
    else:
        add_link(VERBS, state, link, target, forced)


def _log(state: State, player: Player, verb: str, piece: Piece, target: Target | None) -> None:
    kind, aimed_at = (log.ACTS_AT, target.mention) if target else (log.ACTS, None)
    state.log(kind, piece.mention, aimed_at, None, (player.id, verb))
