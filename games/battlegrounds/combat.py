"""Declaring an attack. It resolves in `chain`, after any responses."""

from collections.abc import Sequence

from games.battlegrounds import refusals as no
from games.battlegrounds.abilities import (
    activate,
    refusal_to_activate,
    trigger,
    why_not_activate,
    with_armaments,
)
from games.battlegrounds.chain import add_link
from games.battlegrounds.defeats import count_the_fallen
from games.battlegrounds.effects import ENTITY, When
from games.battlegrounds.moves import Attack
from games.battlegrounds.position import Piece, Player, State, Target, field, name_of
from games.battlegrounds.targets import ensure_aimed, meant_by


def attacks(state: State, player: Player) -> list[Attack]:
    return [
        Attack(player.id, entity, holder, number, target)
        for entity in field(player)
        if entity.card.type == ENTITY and not entity.values.get("exhausted")
        for holder, number in with_armaments(entity, When.ATTACK)
        if not why_not_activate(state, player, holder, number, in_chain=False)
        for target in _targets(state, player, entity, holder, number)
    ]


def _targets(
    state: State, player: Player, entity: Piece, holder: Piece, number: int
) -> Sequence[Target | None]:
    aim = holder.card.abilities[number].aim
    return meant_by(state, aim, player, entity.id, entity) if aim else (None,)


def check_attack(state: State, player: Player, move: Attack) -> None:
    entity, holder, number = move.entity, move.holder, move.number
    if entity not in field(player):
        raise no.CONTROLLER.refusal(entity.card, player=player.name)
    if why := why_not_activate(state, player, holder, number, in_chain=False):
        raise refusal_to_activate(state, why, player, holder, number)
    aim, allowed = (
        holder.card.abilities[number].aim,
        _targets(state, player, entity, holder, number),
    )
    ensure_aimed(state, entity.card, aim, move.target, allowed, player, entity)


def attack(state: State, player: Player, move: Attack) -> None:
    entity, holder, target = move.entity, move.holder, move.target
    forced = target not in _targets(state, player, entity, holder, move.number)
    weapon = "" if holder is entity else f" and its {holder.card.name}"
    whom = f" {name_of(target)}" if target else ""
    state.say(f"{player.name} attacks{whom} with {entity.card.name}{weapon}.")
    for source, number in with_armaments(entity, When.ATTACKS):
        trigger(state, source, number)
    link = activate(state, player, holder, move.number, attack=True)
    add_link(state, link._replace(forced=forced), target)
    count_the_fallen(state)
