"""Playing a card from the hand, and using the ability of a card in play."""

from collections.abc import Sequence

from games.battlegrounds import log
from games.battlegrounds import refusals as no
from games.battlegrounds.abilities import (
    NO_TARGET,
    first_targets,
    refusal_to_activate,
    timing_allows,
    why_not_activate,
    why_nothing_to_cancel,
)
from games.battlegrounds.ability_words import write_timing
from games.battlegrounds.armaments import ensure_may_wield, equip, wielders_for
from games.battlegrounds.cards import BattleCard
from games.battlegrounds.cost_words import write_cost
from games.battlegrounds.defeats import ACTIONS
from games.battlegrounds.ladder import ensure_legal_target
from games.battlegrounds.links import activate, add_link, frame_of, responders
from games.battlegrounds.moves import Play, UseAbility
from games.battlegrounds.position import (
    CHAIN,
    FIELD,
    HAND,
    ChainLink,
    Piece,
    Player,
    State,
    Target,
    field,
    has_mage,
    is_restricted,
)
from games.battlegrounds.resources import can_afford, describe_holdings, pay
from games.battlegrounds.terms import ARMAMENT, DEPLOYMENT, EFFECT, ENTITY, FORTIFICATION, RESOURCES
from games.core.hidden import ensure_holds
from games.core.language.board import Amounts
from games.core.language.context import execution_for, frame_for
from games.core.language.costs import (
    costs_vary,
    current_cost,
    held_copy,
    take_from_hand,
    use_up_discounts,
)
from games.core.language.movement import enter_play, move_into_play, note_played
from games.core.language.program import AbilityCost, Restriction
from games.core.language.resolution import queue_ability
from games.core.language.text_rules import leave_to_players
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
            if not why_not_activate(ACTIONS, state, player, holder, number, in_chain=responds):
                for target in _use_targets(state, holder, number):
                    moves.append(UseAbility(seat, holder, number, target, responds))
    return moves


def cost_to_play(state: State, player: Player, card: BattleCard) -> Amounts:
    if not (card.code.own_cost_rules or costs_vary(ACTIONS, state, player)):
        return card.price.amounts
    piece, printed = held_copy(state, player, card), dict(card.price.amounts)
    names = {name: (name, "") if name == card.usual_resource else (name,) for name in RESOURCES}
    prices = {r: current_cost(ACTIONS, state, piece, printed.get(r, 0), names[r]) for r in names}
    return [(name, amount) for name, amount in prices.items() if amount]


def why_not_play(
    state: State, player: Player, card: BattleCard, responds: bool
) -> no.Reason | None:
    deploying = card.type != EFFECT and not responds and state.values["phase"] == DEPLOYMENT
    if not (deploying or (card.timing and timing_allows(state, player, card.timing))):
        if card.timing:
            return no.TIMING
        return no.UNRESOLVED if responds and player.id == state.values["active"] else no.PHASE
    if card.type == ENTITY:
        if FORTIFICATION not in [piece.card.type for piece in field(player)]:
            return no.FORTIFICATION
        if card.is_magic and not has_mage(player):
            return no.MAGIC_ENTITY
    if not can_afford(player, cost_to_play(state, player, card)):
        return no.COST
    if is_restricted(player, Restriction.CANT_PLAY):
        return no.BARRED_BY_TEXT
    action = card.code.play
    if action.terms and not action.is_possible(
        execution_for(ACTIONS, state, held_copy(state, player, card))
    ):
        return no.TERMS
    return why_nothing_to_cancel(state, card.cancels) if card.cancels else None


def _play_targets(state: State, player: Player, card: BattleCard) -> Sequence[Target | None]:
    if card.type == ARMAMENT:
        return [*wielders_for(player, card), None]
    body = card.code.play.body
    if body.first is None:
        return NO_TARGET
    return first_targets(ACTIONS, state, held_copy(state, player, card), body)


def _use_targets(state: State, holder: Piece, number: int) -> Sequence[Target | None]:
    return first_targets(ACTIONS, state, holder, holder.card.activated[number].action.body)


def check_play(state: State, player: Player, move: Play) -> None:
    card, active = move.card, state.seats[state.values["active"]]
    if why := why_not_play(state, player, card, move.responds):
        amounts = cost_to_play(state, player, card)
        timing = write_timing(card.timing) if card.timing else ""
        raise (no.TURN if why is no.PHASE and player is not active else why).refusal(
            card,
            player=player.name,
            active=active.name,
            cost=write_cost(AbilityCost(tuple(amounts))),
            has=describe_holdings(player, amounts),
            timing=timing if card.type == EFFECT else f"in your deployment or {timing}",
            what=f"{card.name} is deployed",
            wanted=DEPLOYMENT,
            phase=state.values["phase"],
        )
    ensure_holds(state, player.zones[HAND], card, ACTIONS.deck_rules)
    aim = card.code.play.body.aim
    if card.type == ARMAMENT and move.target:
        ensure_may_wield(player, move.target, card)
    elif aim or not (card.manual and card.type == EFFECT):  # Else only the players can tell.
        allowed = _play_targets(state, player, card)
        ensure_legal_target(state, card, aim, move.target, allowed, player)


def check_use(state: State, player: Player, move: UseAbility) -> None:
    holder, number = move.holder, move.number
    if holder not in field(player):
        raise no.CONTROLLER.refusal(holder.card, player=player.name)
    if why := why_not_activate(ACTIONS, state, player, holder, number, in_chain=move.responds):
        raise refusal_to_activate(state, why, player, holder, number)
    aim = holder.card.activated[number].action.body.aim
    allowed = _use_targets(state, holder, number)
    ensure_legal_target(state, holder.card, aim, move.target, allowed, player)


def play_card(state: State, player: Player, move: Play) -> None:
    card, target = move.card, move.target
    piece = take_from_hand(state, player, card)
    pay(state, player, cost_to_play(state, player, card))
    use_up_discounts(ACTIONS, state, piece)
    if card.type == EFFECT:
        forced = target not in _play_targets(state, player, card)
        _log(state, player, "responds with" if move.responds else "plays", piece, target)
        state.move(piece, player.zones[CHAIN])
        link = ChainLink(player.id, card.name, None, piece.reference, None)
        add_link(state, link, target, forced)
    else:
        _deploy(state, player, piece, target)
    note_played(ACTIONS, state, player, piece)


def _deploy(state: State, player: Player, piece: Piece, wielder: Target | None) -> None:
    card = piece.card
    state.log(log.DEPLOYS, player.id, piece.mention)
    move_into_play(state, piece, player.zones[FIELD])
    if card.type == ARMAMENT and wielder:
        ACTIONS.on_enter(state, piece)
        equip(state, piece, wielder)
    enter_play(ACTIONS, state, piece)
    if paying := card.code.play.paying:
        queue_ability(state, frame_for(ACTIONS, state, piece), paying)
    if card.manual:
        leave_to_players(state, player.id, card.name)
    if state.values["waiting"]:
        state.set(state, {"waiting": responders(state, player.id)})


def use_ability(state: State, player: Player, move: UseAbility) -> None:
    holder, target = move.holder, move.target
    ability = holder.card.activated[move.number]
    forced = target not in _use_targets(state, holder, move.number)
    _log(state, player, "responds with" if move.responds else "uses", holder, target)
    link = activate(state, player, holder, move.number, attack=False)
    if ability.income:
        queue_ability(state, frame_of(link), ability.action.body.steps + ability.action.paying)
    else:
        add_link(state, link, target, forced)


def _log(state: State, player: Player, verb: str, piece: Piece, target: Target | None) -> None:
    kind, aimed_at = (log.ACTS_AT, target.mention) if target else (log.ACTS, None)
    state.log(kind, piece.mention, aimed_at, None, (player.id, verb))
