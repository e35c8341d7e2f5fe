"""What follows damage: revival, the crypt, annihilation, and players being knocked out."""

from games.battlegrounds import log
from games.battlegrounds import refusals as no
from games.battlegrounds.abilities import first_targets, why_not_activate
from games.battlegrounds.actions import BattleActions, has_lethal_damage
from games.battlegrounds.losses import check_losses
from games.battlegrounds.moves import Revive
from games.battlegrounds.position import (
    REVIVE,
    Piece,
    RulesQuestion,
    State,
    actor_for,
    add_task,
    find_in_play,
    in_play,
)
from games.battlegrounds.terms import BATTLE, ENTITY
from games.core.language.movement import die
from games.core.language.phrases import Occurrence
from games.core.language.triggers import fire


class _BattleActionsWithDeaths(BattleActions):
    def check_deaths(self, state: State) -> bool:
        while state.harmed:
            state.harmed = False
            if beaten := [
                p for p in in_play(state) if has_lethal_damage(p) and not p.values.get("fallen")
            ]:
                defeat(state, [piece for piece in beaten if not _try_to_revive(state, piece)])
        check_losses(state)
        return not (state.outcome or state.values["tasks"])


ACTIONS = _BattleActionsWithDeaths()


def _try_to_revive(state: State, piece: Piece) -> bool:
    """Revive the entity or ask whether to, and return False if neither is possible."""
    if not _can_be_revived(state, piece):
        return False
    if piece.values.get("reprieve"):
        state.set(piece, {"reprieve": 0})
        revive(state, piece)
    elif legal_revivals(state, piece):
        state.set(piece, {"fallen": 1})
        add_task(state, RulesQuestion(REVIVE, piece.zone.seat, piece.reference))
    else:
        return False
    return True


def _can_be_revived(state: State, piece: Piece) -> bool:
    whole = piece.card.type == ENTITY and piece.values["health"] > 0
    return whole and not piece.values.get("exhausted") and not _is_annihilated(state, piece)


def _is_annihilated(state: State, piece: Piece) -> bool:
    return bool(piece.values.get("scorched")) and state.values["phase"] == BATTLE


def legal_revivals(state: State, entity: Piece) -> list[Revive]:
    return [
        Revive(entity.zone.seat, entity, holder, number)
        for holder in entity.zone.pieces
        for number in holder.card.revivals
        if not why_not_revive(state, entity, holder, number)
    ]


def why_not_revive(state: State, entity: Piece, holder: Piece, number: int) -> no.Reason | None:
    player, actor = state.seats[entity.zone.seat], actor_for(state, holder)
    if holder.zone is not entity.zone or player.values["out"]:
        return no.CONTROLLER
    if why := why_not_activate(ACTIONS, state, player, holder, number, in_chain=True):
        return why
    body = holder.card.activated[number].action.body
    if body.first is None or actor is None:
        return None if actor is entity else no.CANNOT_REVIVE
    able = actor is entity or not has_lethal_damage(actor)
    can_revive = able and entity in first_targets(ACTIONS, state, holder, body)
    return None if can_revive else no.CANNOT_REVIVE


def revive(state: State, entity: Piece) -> None:
    state.set(entity, {"damage": 0, "scorched": 0, "fallen": 0, "felled_by": None})
    state.log(log.REVIVED, None, entity.mention)


def defeat(state: State, beaten: list[Piece]) -> None:
    """Defeat these cards at the same time, so each one's abilities see the others in play."""
    annihilated = [piece for piece in beaten if _is_annihilated(state, piece)]
    for piece in beaten:
        kind = log.DEFEATED_FOR_GOOD if piece in annihilated else log.DEFEATED
        state.log(kind, None, piece.mention)
        victor = find_in_play(state, piece.values.get("felled_by"))
        if victor and piece.card.type == ENTITY:
            fire(ACTIONS, state, Occurrence.DEFEATS, victor, piece)
    die(ACTIONS, state, beaten, Occurrence.DEFEATED, annihilated)
