"""The rules for which entity may wield which armament."""

from typing import TypeGuard

from games.battlegrounds import log
from games.battlegrounds import refusals as no
from games.battlegrounds.actions import set_wielder
from games.battlegrounds.cards import BattleCard
from games.battlegrounds.moves import Equip
from games.battlegrounds.position import Piece, Player, State, Target, armaments_of, field
from games.battlegrounds.terms import ARMAMENT, ENTITY
from games.battlegrounds.typeline import SHIELD, TWO_HANDED, WEAPON
from games.core import pieces


def why_not_wield(entity: Piece, card: BattleCard) -> no.Reason | None:
    kinds = entity.card.kinds
    if "minion" in kinds:
        return no.MINION
    if "mage" not in kinds and card.is_magic:
        return no.MAGIC_ARMAMENT
    if card.wielders and not any(each in kinds for each in card.wielders):
        return no.CLASS
    for worn in armaments_of(entity):
        slots = {worn.card.slot, card.slot}
        if len(slots) == 1 or slots == {WEAPON, TWO_HANDED}:
            return no.SLOT
        if slots == {SHIELD, TWO_HANDED}:
            return no.TWO_HANDS
    return None


def wielders_for(player: Player, card: BattleCard) -> list[Piece]:
    return [p for p in field(player) if p.card.type == ENTITY and not why_not_wield(p, card)]


def ensure_may_wield(player: Player, target: Target, card: BattleCard) -> None:
    why: no.Reason | None = no.WIELDER
    if _is_entity(target) and target in field(player):
        why = why_not_wield(target, card)
    if why:
        raise why.refusal(
            card,
            player=player.name,
            target=target.name,
            classes=" or ".join(card.wielders).title().replace(" Or ", " or "),
            slot=WEAPON if card.slot == TWO_HANDED else card.slot,
        )


def equip_moves(player: Player) -> list[Equip]:
    moves = []
    for piece in field(player):
        if piece.card.type == ARMAMENT:
            if not piece.values.get("moved"):
                moves += [Equip(player.id, piece, to) for to in wielders_for(player, piece.card)]
            if piece.values["wielder"] is not None:
                moves.append(Equip(player.id, piece, None))
    return moves


def check_equip(player: Player, move: Equip) -> None:
    armament, card = move.armament, move.armament.card
    if armament not in field(player):
        raise no.CONTROLLER.refusal(card, player=player.name)
    if card.type != ARMAMENT:
        raise no.NOT_AN_ARMAMENT.refusal(card)
    if move.target is None:
        if armament.values["wielder"] is None:
            raise no.NOT_WIELDED.refusal(card)
        return
    if isinstance(move.target, pieces.Piece) and armament.values["wielder"] == move.target.id:
        raise no.WIELDED.refusal(card, target=move.target.name)
    ensure_may_wield(player, move.target, card)
    if armament.values.get("moved"):
        raise no.MOVED.refusal(card)


def equip(state: State, armament: Piece, target: Target | None) -> None:
    """Give an armament to an entity, or put it down. A judge may force any entity on its side."""
    card = armament.card
    if card.type != ARMAMENT:
        raise no.NOT_AN_ARMAMENT.refusal(card)
    if target is None:
        set_wielder(state, armament, None)
        state.log(log.PUT_DOWN, None, armament.mention)
    elif _is_entity(target) and target.zone is armament.zone:
        set_wielder(state, armament, target)
        state.set(armament, {"moved": 1})
        state.log(log.WIELDS, target.mention, armament.mention)
    else:
        raise no.WIELDER.refusal(card, player=state.seats[armament.zone.seat].name)


def _is_entity(target: Target) -> TypeGuard[Piece]:
    return isinstance(target, pieces.Piece) and target.card.type == ENTITY
