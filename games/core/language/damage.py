"""Applies damage, healing and changes of life, with their prevention and their triggers."""

from games.core import pieces
from games.core.events import OccurrenceNoted
from games.core.language import log
from games.core.language.board import BoardActions, CardOrPlayer, DamageSource, Player, State
from games.core.language.index import RuleIndex, index_of
from games.core.language.phrases import Occurrence
from games.core.language.program import Restriction
from games.core.language.triggers import fire

_DAMAGED = Occurrence.DAMAGED


def deal_damage(
    board: BoardActions, state: State, target: CardOrPlayer, amount: int, hit: DamageSource
) -> int:
    """Deal damage to a card or a player, and return how much got through."""
    if amount <= 0:
        return 0
    index = state.index or index_of(board, state)
    if index.preventions or target.values.get("shield"):
        amount = _apply_prevention(state, index, target, amount, hit)
    if not (amount and (amount := board.take_damage(state, target, amount, hit))):
        return 0
    if isinstance(target, pieces.SeatState):
        state.note(OccurrenceNoted(_DAMAGED, state.values["turn"], target.id))
    if index.triggers:
        if (
            hit.dealer
            and not isinstance(target, pieces.SeatState)
            and board.is_defeated_by(target, amount)
        ):
            fire(board, state, Occurrence.DEFEATS, hit.dealer, target)
        fire(board, state, Occurrence.DAMAGED, target, hit.dealer, amount, hit.combat)
        if hit.dealer:
            fire(board, state, Occurrence.DEALS_DAMAGE, hit.dealer, target, amount, hit.combat)
        if isinstance(target, pieces.SeatState):
            fire(board, state, Occurrence.LOSES_LIFE, target, None, amount)
    return amount


def _apply_prevention(
    state: State, index: RuleIndex, target: CardOrPlayer, amount: int, hit: DamageSource
) -> int:
    player = target if isinstance(target, pieces.SeatState) else state.seats[target.zone.seat]
    if Restriction.NO_PREVENTION in player.values.get("limits", ()):
        return amount
    left = amount
    for source, rule in index.preventions:
        if left and rule.covers(source.run, target, hit):
            left = 0 if rule.amount is None else max(0, left - rule.amount)
            if (ongoing := source.ongoing) and ongoing.once:
                state.set_ongoing([each for each in state.ongoing if each is not ongoing])
    if shielded := min(left, target.values.get("shield", 0)):
        state.set(target, {"shield": target.values["shield"] - shielded})
        left -= shielded
    if left < amount:
        state.log(log.PREVENTED, None, target.mention, amount - left)
    return left


def heal(board: BoardActions, state: State, target: CardOrPlayer, amount: int, source: str) -> int:
    if isinstance(target, pieces.SeatState):
        missing = board.starting_life - target.values[board.life]
        amount = max(0, min(amount, missing))
        healed = change_total(board, state, target, board.life, amount, source)
    elif healed := min(amount, target.values.get("damage", 0)):
        board.heal(state, target, healed)
    if healed:
        fire(board, state, Occurrence.HEALED, target, None, healed)
    return healed


def change_total(
    board: BoardActions, state: State, player: Player, resource: str, by: int, source: str
) -> int:
    """Change one of a player's totals, and return by how much it really changed."""
    if not by or resource != board.life:
        return board.change_total(state, player, resource, by, source) if by else 0
    if by > 0 and Restriction.CANT_GAIN_LIFE in player.values.get("limits", ()):
        return 0
    changed = board.change_total(state, player, resource, by, source)
    if changed > 0:
        state.note(OccurrenceNoted(Occurrence.GAINS_LIFE, state.values["turn"], player.id))
        fire(board, state, Occurrence.GAINS_LIFE, player, None, changed)
    elif changed:
        fire(board, state, Occurrence.LOSES_LIFE, player, None, -changed)
    return changed
