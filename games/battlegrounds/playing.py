"""Playing a card from the hand, and using the ability of one in play."""

from collections.abc import Sequence

from games.battlegrounds import refusals as no
from games.battlegrounds.abilities import (
    activate,
    collect,
    in_time,
    refusal_to_activate,
    why_not_activate,
    why_nothing_to_cancel,
)
from games.battlegrounds.armaments import ensure_may_wield, wielders_for
from games.battlegrounds.cards import BattleCard
from games.battlegrounds.chain import add_link, responders
from games.battlegrounds.defeats import count_the_fallen
from games.battlegrounds.effects import (
    ARMAMENT,
    DEPLOYMENT,
    EFFECT,
    ENTITY,
    FORTIFICATION,
    Whom,
)
from games.battlegrounds.moves import Play, Use
from games.battlegrounds.position import (
    CHAIN,
    FIELD,
    HAND,
    NONE,
    Link,
    Piece,
    Player,
    State,
    Target,
    actor_for,
    field,
    has_mage,
    name_of,
)
from games.battlegrounds.resolving import enter_play
from games.battlegrounds.resources import can_afford, holdings, pay
from games.battlegrounds.targets import ensure_aimed, meant_by
from games.core.hidden import ensure_holds, produce
from games.core.moves import Move


def plays_and_uses(
    state: State, player: Player, might_hold: Sequence[BattleCard], *, responds: bool
) -> list[Move]:
    seat, deploying = player.id, not responds and state.values["phase"] == DEPLOYMENT
    moves: list[Move] = []
    for card in player.zones[HAND].faces(might_hold):
        if (deploying or card.timing) and not why_not_play(state, player, card, responds):
            moves += [Play(seat, card, to, responds) for to in _play_targets(state, player, card)]
    for holder in player.zones[FIELD].pieces:
        for number in holder.card.usable:
            if not why_not_activate(state, player, holder, number, in_chain=responds):
                aim = holder.card.abilities[number].aim
                targets = _aimed(state, player, aim, _actor_id(state, holder))
                moves += [Use(seat, holder, number, target, responds) for target in targets]
    return moves


def why_not_play(state: State, player: Player, card: BattleCard, responds: bool) -> no.Why | None:
    deploying = card.type != EFFECT and not responds and state.values["phase"] == DEPLOYMENT
    if not (deploying or (card.timing and in_time(state, player, card.timing))):
        if card.timing:
            return no.TIMING
        return no.UNRESOLVED if responds and player.id == state.values["active"] else no.PHASE
    if card.type == ENTITY:
        if not any(piece.card.type == FORTIFICATION for piece in field(player)):
            return no.FORTIFICATION
        if card.is_magic and not has_mage(player):
            return no.MAGIC_ENTITY
    if not can_afford(player, card.price):
        return no.COST
    return why_nothing_to_cancel(state, card.abilities[0]) if card.type == EFFECT else None


def _play_targets(state: State, player: Player, card: BattleCard) -> Sequence[Target | None]:
    if card.type == ARMAMENT:
        return [*wielders_for(player, card), None]
    return _aimed(state, player, _aim_of(card), NONE)


def _aim_of(card: BattleCard) -> Whom | None:
    return card.abilities[0].aim if card.type == EFFECT else None


def _aimed(state: State, player: Player, aim: Whom | None, actor: int) -> Sequence[Target | None]:
    return meant_by(state, aim, player, actor) if aim else (None,)


def _actor_id(state: State, holder: Piece) -> int:
    return (actor_for(state, holder) or holder).id


def check_play(state: State, player: Player, move: Play) -> None:
    card, active = move.card, state.seats[state.values["active"]]
    if why := why_not_play(state, player, card, move.responds):
        raise (no.TURN if why is no.PHASE and player is not active else why).refusal(
            card,
            player=player.name,
            active=active.name,
            cost=card.price,
            has=holdings(player, card.price),
            timing=card.timing if card.type == EFFECT else f"in your deployment or {card.timing}",
            what=f"{card.name} is deployed",
            wanted=DEPLOYMENT,
            phase=state.values["phase"],
        )
    ensure_holds(state, player.zones[HAND], card)
    if card.type == ARMAMENT and move.target:
        ensure_may_wield(player, move.target, card)
    elif not (card.manual and card.type == EFFECT):  # Only the players know what that aims at.
        allowed = _play_targets(state, player, card)
        ensure_aimed(state, card, _aim_of(card), move.target, allowed, player)


def check_use(state: State, player: Player, move: Use) -> None:
    holder, number = move.holder, move.number
    if holder not in field(player):
        raise no.CONTROLLER.refusal(holder.card, player=player.name)
    if why := why_not_activate(state, player, holder, number, in_chain=move.responds):
        raise refusal_to_activate(state, why, player, holder, number)
    aim = holder.card.abilities[number].aim
    allowed = _aimed(state, player, aim, _actor_id(state, holder))
    ensure_aimed(state, holder.card, aim, move.target, allowed, player)


def play(state: State, player: Player, move: Play) -> None:
    card, target = move.card, move.target
    piece = produce(state, player.zones[HAND], card)
    pay(state, player, card.price)
    if card.type == EFFECT:
        forced = target not in _play_targets(state, player, card)
        state.say(_told(player, "responds with" if move.responds else "plays", card, target))
        state.move(piece, player.zones[CHAIN])
        add_link(state, Link(player.id, card.name, 0, piece.id, NONE, forced=forced), target)
    else:
        state.say(f"{player.name} deploys {card.name}.")
        enter_play(state, piece, player, target if card.type == ARMAMENT else None)
        if card.manual:
            state.say(f"The players apply the text of {card.name} themselves.")
        if state.values["waiting"]:
            state.set(state, waiting=responders(state, player.id))
    count_the_fallen(state)


def use(state: State, player: Player, move: Use) -> None:
    holder, target = move.holder, move.target
    ability = holder.card.abilities[move.number]
    forced = target not in _aimed(state, player, ability.aim, _actor_id(state, holder))
    state.say(_told(player, "responds with" if move.responds else "uses", holder.card, target))
    link = activate(state, player, holder, move.number, attack=False)
    if ability.income:
        collect(state, player, ability, link.name)
    else:
        add_link(state, link._replace(forced=forced), target)
    count_the_fallen(state)


def _told(player: Player, verb: str, card: BattleCard, target: Target | None) -> str:
    return f"{player.name} {verb} {card.name}{f', aimed at {name_of(target)}' if target else ''}."
