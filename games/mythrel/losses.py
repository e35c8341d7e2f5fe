"""Checks who has lost, and ends the game."""

from games.core import log as core_log
from games.core.language import log as language_log
from games.core.language.program import Restriction
from games.core.language.text_rules import seat_with_a_manual_card
from games.core.messages import Message
from games.mythrel import log
from games.mythrel.position import Player, State


def check_losses(state: State, *, final: bool = False) -> bool:
    """Return whether play stops. Unless `final`, a manual card may be applied before a loss."""
    first, second = state.seats[0].values, state.seats[1].values
    if not (
        first["life"] <= 0
        or second["life"] <= 0
        or first["decked_out"]
        or second["decked_out"]
        or "doomed" in first
        or "doomed" in second
        or "last_word" in state.values
    ):
        return False
    losses = {player.id: why for player in state.seats if (why := _why_lost(player))}
    manual = seat_with_a_manual_card(state) if losses and not final else None
    if manual != state.values.get("last_word"):
        state.set(state, {"last_word": manual})
    if losses and manual is None:
        _end(state, losses)
    return bool(losses)


def _why_lost(player: Player) -> Message | None:
    values = player.values
    if Restriction.CANT_LOSE in values.get("limits", ()):
        return None
    if "doomed" in values:
        return Message(language_log.LOSES_BY_CARD, player.id)
    if values["life"] <= 0:
        return Message(log.OUT_OF_LIFE, player.id)
    return Message(log.OUT_OF_CARDS, player.id) if values["decked_out"] else None


def _end(state: State, losses: dict[int, Message]) -> None:
    idle = next((player for player in state.seats if player.values.get("out")), None)
    if idle and (why := losses.get(1 - idle.id)):
        state.end(why, Message(log.HAS_CONCEDED, idle.id), Message(log.BOTH_LOSE))
    elif len(losses) == 2:
        state.end(*losses.values(), Message(core_log.DRAWN_GAME), tied=(0, 1))
    else:
        ((loser, why),) = losses.items()
        state.end(why, Message(core_log.WINS, 1 - loser), winners=(1 - loser,))
