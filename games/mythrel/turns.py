"""The opening hands, and the turn: poison, mana, draw, main phase, end."""

from collections.abc import Callable

from games.core import log as core_log
from games.core.events import seat_audience
from games.core.hidden import open_deck
from games.core.language import expiry
from games.core.language.board import DamageSource
from games.core.language.damage import deal_damage
from games.core.language.index import index_of
from games.core.language.movement import draw
from games.core.language.phrases import Occurrence
from games.core.language.resolution import resolve, save_pending
from games.core.language.triggers import fire, has_pending_work
from games.core.messages import Message
from games.mythrel import log
from games.mythrel.actions import ACTIONS
from games.mythrel.combat import resume_attack
from games.mythrel.losses import check_losses
from games.mythrel.position import (
    MAX_MANA,
    STARTING_LIFE,
    Continuation,
    Creature,
    Player,
    State,
    opponent_of,
)

OPENING_HAND = 5


def deal(state: State) -> None:
    state.set(state, {"turn": 0, "active": 0})
    for player in state.seats:
        open_deck(state, player.id, state.setup.decks[player.id])
        state.open("hand", player.id, seat_audience(player.id))
        state.open("field", player.id)
        state.open("graveyard", player.id)
        state.set(
            player, {"life": STARTING_LIFE, "mana": 0, "max_mana": 0, "decided": 0, "decked_out": 0}
        )
    for player in state.seats:
        draw(ACTIONS, state, player, OPENING_HAND)


def advance(state: State) -> None:
    """Carry the game forward until it needs a decision."""
    values = state.values
    while state.outcome is None and resolve(ACTIONS, state) and not check_losses(state):
        if then := values.get("then"):
            state.set(state, {"then": None})
            _CONTINUATIONS[then](state)
        elif "out" in (active := state.seats[values["active"]]).values and _is_idle(state, active):
            end_turn(state)
        else:
            break
    if state.work:
        save_pending(state)


def _is_idle(state: State, player: Player) -> bool:
    """Return whether only this seat is idle. If a judge idles both, turns must not pass forever."""
    idle = player.values.get("out") and not opponent_of(state, player).values.get("out")
    return bool(idle and state.values["turn"])


def _after_triggers(state: State, continuation: Continuation) -> None:
    if (state.work or state.paused) and has_pending_work(state):
        state.set(state, {"then": continuation})
    else:
        _CONTINUATIONS[continuation](state)


def decide_on_hand(state: State, player: Player, *, mulligan: bool) -> None:
    state.log(log.MULLIGAN if mulligan else log.KEEPS, player.id)
    if mulligan:
        for piece in list(player.zones["hand"].pieces):
            state.shuffle_into(piece, player.zones["deck"])
        draw(ACTIONS, state, player, OPENING_HAND)
    state.set(player, {"decided": 1})
    first, second = state.seats
    if state.values["turn"] == 0 and first.values["decided"] and second.values["decided"]:
        draw(ACTIONS, state, second)
        _begin_turn(state)


def concede(state: State, player: Player) -> None:
    other = opponent_of(state, player)
    if other.values.get("out"):
        state.end(Message(log.CONCEDES_TOO, player.id), Message(log.BOTH_LOSE))
    elif state.options.get("concede") != "idles":
        why = Message(core_log.CONCEDES, player.id), Message(core_log.WINS, other.id)
        state.end(*why, winners=(other.id,))
    else:
        state.log(log.IDLES, player.id, other.id)
        state.set(player, {"out": 1})
        if not player.values["decided"]:
            decide_on_hand(state, player, mulligan=False)


def _begin_turn(state: State) -> None:
    turn = state.values["turn"] + 1
    player = state.seats[1 - state.values["active"] if turn > 1 else 0]
    state.set(state, {"turn": turn, "active": player.id, "quiet": 1})
    state.log(core_log.TURN, player.id, None, turn)
    expiry.expire_at_turn_start(ACTIONS, state, player)
    poisoned = False
    for creature in player.zones["field"].pieces:
        values = creature.values
        if values["asleep"]:
            state.set(creature, {"asleep": 0})
        elif values.get("roused"):
            state.set(creature, {"roused": 0})
        if values.get("frozen"):
            state.set(creature, {"frozen": 0, "thawing": 1})
        if values.get("poisoned"):
            poisoned = True
            deal_poison_damage(state, creature)
    if poisoned:
        ACTIONS.check_deaths(state)
    more = 1 if turn > 2 else int(state.options["first_turn_mana"])
    mana = min(MAX_MANA, player.values["max_mana"] + more)
    state.set(player, {"mana": mana, "max_mana": mana})
    if (state.index or index_of(ACTIONS, state)).triggers:
        fire(ACTIONS, state, Occurrence.TURN_STARTS, player)
    _after_triggers(state, "draw")


def deal_poison_damage(state: State, creature: Creature) -> None:
    state.log(log.POISON_WORKS, None, creature.mention)
    deal_damage(ACTIONS, state, creature, 1, DamageSource())


def end_turn(state: State) -> None:
    player = state.seats[state.values["active"]]
    state.log(log.ENDS_TURN, player.id)
    if (state.index or index_of(ACTIONS, state)).triggers:
        fire(ACTIONS, state, Occurrence.TURN_ENDS, player)
    _after_triggers(state, "finish turn")


def _finish_turn(state: State) -> None:
    active = state.values["active"]
    for player in state.seats:
        if player.values.get("shield"):
            state.set(player, {"shield": 0})
        for creature in player.zones["field"].pieces:
            values = creature.values
            if values.get("attacked"):
                state.set(creature, {"attacked": 0})
            if values.get("shield"):
                state.set(creature, {"shield": 0})
            if player.id == active and values.get("thawing"):
                state.set(creature, {"thawing": 0})
                state.log(log.THAWS, None, creature.mention)
    if expiry.expire_at_turn_end(ACTIONS, state):
        ACTIONS.check_deaths(state)
    _after_triggers(state, "begin turn")


_CONTINUATIONS: dict[Continuation, Callable[[State], object]] = {
    "strike": resume_attack,
    "finish turn": _finish_turn,
    "begin turn": _begin_turn,
    "draw": lambda state: draw(ACTIONS, state, state.seats[state.values["active"]]),
}
