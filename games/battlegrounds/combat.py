"""Lists, checks and declares attacks. `chain` resolves them, after any responses."""

from collections.abc import Sequence

from games.battlegrounds import log
from games.battlegrounds import refusals as no
from games.battlegrounds.abilities import (
    battle_abilities,
    first_targets,
    refusal_to_activate,
    why_not_activate,
)
from games.battlegrounds.defeats import ACTIONS
from games.battlegrounds.ladder import ensure_legal_target
from games.battlegrounds.links import activate, add_link
from games.battlegrounds.moves import Attack
from games.battlegrounds.position import Piece, Player, State, Target, field, is_restricted
from games.battlegrounds.terms import ENTITY
from games.core.events import OccurrenceNoted
from games.core.language.phrases import Occurrence
from games.core.language.program import Restriction
from games.core.language.triggers import fire


def legal_attacks(state: State, player: Player) -> list[Attack]:
    if is_restricted(player, Restriction.CANT_ATTACK):
        return []
    return [
        Attack(player.id, entity, holder, number, target)
        for entity in field(player)
        if entity.card.type == ENTITY
        and not (entity.values.get("exhausted") or is_restricted(entity, Restriction.CANT_ATTACK))
        for holder, number in battle_abilities(entity)
        if not why_not_activate(ACTIONS, state, player, holder, number, in_chain=False)
        for target in _targets(state, holder, number)
    ]


def forced_attackers(state: State, player: Player) -> list[Piece]:
    """Return the entities that must attack and are able to."""
    for piece in field(player):
        if "limits" in piece.values and Restriction.MUST_ATTACK in piece.values["limits"]:
            able = dict.fromkeys(move.entity for move in legal_attacks(state, player))
            return [entity for entity in able if is_restricted(entity, Restriction.MUST_ATTACK)]
    return []


def _targets(state: State, holder: Piece, number: int) -> Sequence[Target | None]:
    body = holder.card.activated[number].action.body
    return first_targets(ACTIONS, state, holder, body, attack=True)


def check_attack(state: State, player: Player, move: Attack) -> None:
    entity, holder, number = move.entity, move.holder, move.number
    if entity not in field(player):
        raise no.CONTROLLER.refusal(entity.card, player=player.name)
    if why := why_not_activate(ACTIONS, state, player, holder, number, in_chain=False):
        raise refusal_to_activate(state, why, player, holder, number)
    if any(is_restricted(each, Restriction.CANT_ATTACK) for each in (entity, player)):
        raise no.TEXT_FORBIDS.refusal(entity.card, what=f"an attack with {entity.name}")
    aim = holder.card.activated[number].action.body.aim
    ensure_legal_target(
        state, entity.card, aim, move.target, _targets(state, holder, number), player, entity
    )


def declare_attack(state: State, player: Player, move: Attack) -> None:
    entity, holder, target = move.entity, move.holder, move.target
    forced = target not in _targets(state, holder, move.number) or is_restricted(
        entity, Restriction.CANT_ATTACK
    )
    kind = (log.ATTACKS if holder is entity else log.ATTACKS_ARMED) if target else log.ATTACKS_ALL
    aimed_at = target.mention if target else None
    state.log(kind, entity.mention, aimed_at, None, (player.id, holder.name))
    state.note(OccurrenceNoted(Occurrence.ATTACKS, state.values["turn"], player.id))
    link = activate(state, player, holder, move.number, attack=True)
    add_link(state, link, target, forced)
    fire(ACTIONS, state, Occurrence.ATTACKS, entity, target)
    if target:
        fire(ACTIONS, state, Occurrence.ATTACKED, target, entity)
