"""The opening hands, and the four phases of a turn."""

from typing import Any

from games.battlegrounds import log, questions
from games.battlegrounds.actions import has_lethal_damage, remove_damage
from games.battlegrounds.chain import resolve_last
from games.battlegrounds.defeats import ACTIONS
from games.battlegrounds.links import responders
from games.battlegrounds.losses import remove_cards_of_losers
from games.battlegrounds.position import (
    ANNIHILATED,
    CHAIN,
    CRYPT,
    FIELD,
    HAND,
    Ending,
    Piece,
    Player,
    State,
    field,
    in_play,
    in_turn_order,
    is_restricted,
)
from games.battlegrounds.resources import drop_overflow
from games.battlegrounds.terms import BATTLE, ENTITY, MAGIC, PHASES, RESOLUTION, UPKEEP
from games.battlegrounds.upkeep import unpaid_cards
from games.core import log as core_log
from games.core.events import seat_audience
from games.core.hidden import open_deck
from games.core.language import expiry
from games.core.language.index import is_silenced
from games.core.language.movement import die, draw
from games.core.language.phrases import Occurrence
from games.core.language.program import Restriction
from games.core.language.resolution import resolve, save_pending
from games.core.language.triggers import fire, pending_work

OPENING_HAND = 6

_FOR_THE_TURN = frozenset({"shield", "reprieve", "moved"})


def deal(state: State) -> None:
    state.set(state, {"turn": 0, "chain": (), "waiting": (), "tasks": (), "ending": None})
    for player in state.seats:
        open_deck(state, player.id, state.setup.decks[player.id])
        state.open(HAND, player.id, seat_audience(player.id))
        for name in (FIELD, CHAIN, CRYPT, ANNIHILATED):
            state.open(name, player.id)
        state.set(
            player,
            {
                "stamina": 20, "gold": 10, "honor": 0, "lightning": 0, "fire": 0, "chaos": 0,
                "nature": 0, "magic": 0, "shield": 0, "decked": 0, "out": 0,
            },
        )  # fmt: skip
    for player in state.seats:
        draw(ACTIONS, state, player, OPENING_HAND)
    _begin_turn(state, state.seats[0], ended_by=None)


def advance(state: State) -> None:
    """Carry the game forward until it needs a decision."""
    values = state.values
    while state.outcome is None:
        stopped = (state.work or state.paused) and not resolve(ACTIONS, state)
        if stopped and (state.outcome or pending_work(state).question):
            break
        if values["tasks"]:
            if not questions.needs_no_answer(state, values["tasks"][0]):
                break
            questions.decline(state, values["tasks"][0])
        elif values.get("landing"):
            state.set(state, {"landing": None})
            pending_work(state)
        elif values.get("leaving") and not values["chain"]:
            remove_cards_of_losers(ACTIONS, state)
            pending_work(state)
        elif values["waiting"]:
            break
        elif values["chain"]:
            resolve_last(state)
        elif state.seats[values["active"]].values["out"]:
            _end_turn(state)
        elif values["ending"]:
            _end_phase(state)
        else:
            break
    if state.work:
        save_pending(state)


def offer_to_end(state: State, ending: Ending) -> None:
    """Let the others respond before a phase or turn ends. A delayed ending keeps its chain."""
    values = state.values
    others = responders(state, values["active"])
    if values["active"] in others:
        others = others[:-1]
    used = values["used"] if values["held"] else ()
    state.set(state, {"ending": ending, "waiting": others, "used": used})


def _begin_turn(state: State, player: Player, ended_by: int | None) -> None:
    turn = state.values["turn"] + 1
    state.set(
        state,
        {
            "turn": turn, "active": player.id, "phase": UPKEEP, "ending": None,
            "ended_by": ended_by, "used": (), "spent": (), "held": 0, "silent": (), "barred": None,
        },
    )  # fmt: skip
    state.log(core_log.TURN, player.id, None, turn)
    expiry.expire_at_turn_start(ACTIONS, state, player)
    for piece in field(player):
        if piece.values.get("exhausted") and not is_restricted(piece, Restriction.CANT_READY):
            ACTIONS.set_exhausted(state, piece, False)
        if piece.card.upkeep and not (piece.changes and is_silenced(piece)):
            state.set(piece, {"due": 1})
    draw(ACTIONS, state, player)
    fire(ACTIONS, state, Occurrence.TURN_STARTS, player)
    pending_work(state)


def _end_phase(state: State) -> None:
    values = state.values
    player, phase, ending = state.seats[values["active"]], values["phase"], values["ending"]
    if phase == RESOLUTION:
        _end_turn(state)
        return
    following = PHASES[PHASES.index(phase) + 1]
    state.set(state, {"phase": following, "ending": None, "used": (), "held": 0})
    if phase == UPKEEP:
        drop_overflow(state, player)
        if unpaid := unpaid_cards(player):
            for piece in unpaid:
                state.log(log.UNPAID, None, piece.mention)
            die(ACTIONS, state, unpaid)
            pending_work(state)
    elif following in (BATTLE, RESOLUTION):
        starts = Occurrence.BATTLE_STARTS if following == BATTLE else Occurrence.TURN_ENDS
        fire(ACTIONS, state, starts, player)
    if ending == "turn":
        offer_to_end(state, "turn")


def _end_turn(state: State) -> None:
    active = state.seats[state.values["active"]]
    state.log(log.TURN_ENDS, active.id)
    for player in state.seats:
        held: Any = player.values
        ending = (*MAGIC, "shield") if player is active else ("shield",)
        if drained := [key for key in ending if held[key]]:
            state.set(player, dict.fromkeys(drained, 0))  # type: ignore[call-overload]
    heals_all = state.options["heal"] == "all"
    for piece in in_play(state):
        values: Any = piece.values
        damaged = values.get("damage") and piece.card.type == ENTITY
        if damaged and (heals_all or piece.zone.seat == active.id):
            remove_damage(state, piece, values["damage"])
        if _FOR_THE_TURN.isdisjoint(values):
            continue
        if ended := [key for key in values if key in _FOR_THE_TURN and values[key]]:
            state.set(piece, dict.fromkeys(ended, 0))  # type: ignore[call-overload]
    for piece in expiry.expire_at_turn_end(ACTIONS, state):
        _survive_end_of_turn(state, piece)
    _begin_turn(state, state.seats[in_turn_order(state, active.id)[0]], ended_by=active.id)


def _survive_end_of_turn(state: State, piece: Piece) -> None:
    """Remove enough damage that losing a turn's extra health does not defeat the card."""
    if has_lethal_damage(piece) and piece.values["health"] > 0:
        remove_damage(state, piece, piece.values["damage"] - piece.values["health"] + 1)
