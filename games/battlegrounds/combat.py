"""Declaring an attack. It resolves in `chain`, after any responses."""

from collections.abc import Sequence

from games.battlegrounds import log
from games.battlegrounds import refusals as no
from games.battlegrounds.abilities import (
    activate,
    battle_abilities,
    first_targets,
    refusal_to_activate,
    why_not_activate,
)
from games.battlegrounds.defeats import VERBS
from games.battlegrounds.ladder import ensure_aimed
from games.battlegrounds.links import add_link
from games.battlegrounds.moves import Attack
from games.battlegrounds.position import Piece, Player, State, Target, field, is_limited
from games.battlegrounds.terms import ENTITY
from games.core.events import OccurrenceNoted
from games.core.language.phrases import Occurrence
from games.core.language.program import Limit
from games.core.language.triggers import signal


def attacks(state: State, player: Player) -> list[Attack]:
    if is_limited(player, Limit.CANT_ATTACK):
        return []
    return [
        Attack(player.id, entity, holder, number, target)
        for entity in field(player)
        if entity.card.type == ENTITY
        and not (entity.values.get("exhausted") or is_limited(entity, Limit.CANT_ATTACK))
        for holder, number in battle_abilities(entity)
        if not why_not_activate(VERBS, state, player, holder, number, in_chain=False)
        for target in _targets(state, holder, number)
    ]


def bound_to_attack(state: State, player: Player) -> list[Piece]:
    """The entities that must attack, and can."""
    for piece in field(player):
        if "limits" in piece.values and Limit.MUST_ATTACK in piece.values["limits"]:
            able = dict.fromkeys(move.entity for move in attacks(state, player))
            return [entity for entity in able if is_limited(entity, Limit.MUST_ATTACK)]
    return []


def _targets(state: State, holder: Piece, number: int) -> Sequence[Target | None]:
    return first_targets(
        VERBS, state, holder, holder.card.activated[number].action.body, attack=True
    )


def check_attack(state: State, player: Player, move: Attack) -> None:
    entity, holder, number = move.entity, move.holder, move.number
    if entity not in field(player):
        raise no.CONTROLLER.refusal(entity.card, player=player.name)
    if why := why_not_activate(VERBS, state, player, holder, number, in_chain=False):
        raise refusal_to_activate(state, why, player, holder, number)
    if is_limited(entity, Limit.CANT_ATTACK) or is_limited(player, Limit.CANT_ATTACK):
        raise no.TEXT_FORBIDS.refusal(entity.card, what=f"an attack with {entity.name}")
    aim = holder.card.activated[number].action.body.aim
    ensure_aimed(
        state, entity.card, aim, move.target, _targets(state, holder, number), player, entity
    )


def attack(state: State, player: Player, move: Attack) -> None:
    entity, holder, target = move.entity, move.holder, move.target
    forced = target not in _targets(state, holder, move.number) or is_limited(
        entity, Limit.CANT_ATTACK
    )
    kind = (log.ATTACKS if holder is entity else log.ATTACKS_ARMED) if target else log.ATTACKS_ALL
    state.log(
        kind, entity.mention, target.mention if target else None, None, (player.id, holder.name)
    )
    state.note(OccurrenceNoted(Occurrence.ATTACKS, state.values["turn"], player.id))
    link = activate(VERBS, state, player, holder, move.number, attack=True)
    add_link(VERBS, state, link, target, forced)
    signal(VERBS, state, Occurrence.ATTACKS, entity, target)
    if target:
        signal(VERBS, state, Occurrence.ATTACKED, target, entity)
