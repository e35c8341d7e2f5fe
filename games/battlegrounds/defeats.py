"""What follows damage: revival, the crypt, annihilation, and players going out."""

from games.battlegrounds import log
from games.battlegrounds import refusals as no
from games.battlegrounds.abilities import first_targets, why_not_activate
from games.battlegrounds.leaving import check_losses
from games.battlegrounds.moves import Revive
from games.battlegrounds.position import (
    REVIVE,
    Piece,
    State,
    Task,
    actor_for,
    add_task,
    fielded,
    in_play,
)
from games.battlegrounds.terms import BATTLE, ENTITY
from games.battlegrounds.verbs import BattleVerbs, is_beaten
from games.core.language.moving import die
from games.core.language.phrases import Occurrence
from games.core.language.triggers import signal


class _Verbs(BattleVerbs):
    def check_deaths(self, state: State) -> bool:
        while state.harmed:
            state.harmed = False
            if beaten := [p for p in in_play(state) if is_beaten(p) and not p.values.get("fallen")]:
                defeat(state, [piece for piece in beaten if not _is_spared(state, piece)])
        check_losses(state)
        return not (state.outcome or state.values["tasks"])


VERBS = _Verbs()


def _is_spared(state: State, piece: Piece) -> bool:
    """Revives it, or asks whether to."""
    if not _can_be_revived(state, piece):
        return False
    if piece.values.get("reprieve"):
        state.set(piece, {"reprieve": 0})
        revive(state, piece)
    elif revivals(state, piece):
        state.set(piece, {"fallen": 1})
        add_task(state, Task(REVIVE, piece.zone.seat, piece.reference))
    else:
        return False
    return True


def _can_be_revived(state: State, piece: Piece) -> bool:
    whole = piece.card.type == ENTITY and piece.values["health"] > 0
    return whole and not piece.values.get("exhausted") and not _is_annihilated(state, piece)


def _is_annihilated(state: State, piece: Piece) -> bool:
    return bool(piece.values.get("scorched")) and state.values["phase"] == BATTLE


def revivals(state: State, entity: Piece) -> list[Revive]:
    return [
        Revive(entity.zone.seat, entity, holder, number)
        for holder in entity.zone.pieces
        for number in holder.card.revivals
        if not why_not_revive(state, entity, holder, number)
    ]


def why_not_revive(state: State, entity: Piece, holder: Piece, number: int) -> no.Why | None:
    player, actor = state.seats[entity.zone.seat], actor_for(state, holder)
    if holder.zone is not entity.zone or player.values["out"]:
        return no.CONTROLLER
    if why := why_not_activate(VERBS, state, player, holder, number, in_chain=True):
        return why
    body = holder.card.activated[number].action.body
    if body.first is None or actor is None:
        return None if actor is entity else no.CANNOT_REVIVE
    able = actor is entity or not is_beaten(actor)
    return (
        None if able and entity in first_targets(VERBS, state, holder, body) else no.CANNOT_REVIVE
    )


def revive(state: State, entity: Piece) -> None:
    state.set(entity, {"damage": 0, "scorched": 0, "fallen": 0, "felled_by": None})
    state.log(log.REVIVED, None, entity.mention)


def defeat(state: State, beaten: list[Piece]) -> None:
    """They fall together, so each one's abilities see the others still in play."""
    annihilated = [piece for piece in beaten if _is_annihilated(state, piece)]
    for piece in beaten:
        state.log(
            log.DEFEATED_FOR_GOOD if piece in annihilated else log.DEFEATED, None, piece.mention
        )
        victor = fielded(state, piece.values.get("felled_by"))
        if victor and piece.card.type == ENTITY:
            signal(VERBS, state, Occurrence.DEFEATS, victor, piece)
    die(VERBS, state, beaten, Occurrence.DEFEATED, annihilated)
