"""The opening hands, and the four phases of a turn."""

from collections import Counter

from games.battlegrounds import refusals as no
from games.battlegrounds.abilities import trigger
from games.battlegrounds.battleground import leave, refresh
from games.battlegrounds.chain import resolve_last, responders
from games.battlegrounds.costs import FREE, MAGIC, RESOURCES, Cost
from games.battlegrounds.defeats import count_the_fallen, heal
from games.battlegrounds.effects import (
    ALL,
    CHANGEABLE,
    ENTITY,
    PHASES,
    RESOLUTION,
    UPKEEP,
    When,
)
from games.battlegrounds.moves import PAY_ALL, Pay
from games.battlegrounds.position import (
    ANNIHILATED,
    CHAIN,
    CRYPT,
    FIELD,
    HAND,
    NONE,
    TURN_END,
    Piece,
    Player,
    State,
    Task,
    field,
    in_play,
    in_turn_order,
)
from games.battlegrounds.questions import work_on
from games.battlegrounds.resources import can_afford, draw, holdings, pay
from games.battlegrounds.targets import names
from games.core.events import only
from games.core.hidden import open_deck
from games.core.moves import Move, Word

OPENING_HAND = 6
OPENING_TOTALS = {"stamina": 20, "gold": 10, "honor": 0}

_FOR_THE_TURN = frozenset({*(f"turn_{key}" for key in CHANGEABLE), "shield", "reprieve", "moved"})
_FOR_A_SEATS_TURN = (*MAGIC, "shield")


def deal(state: State) -> None:
    state.set(state, turn=0, chain=(), waiting=(), tasks=(), ending=0)
    for player in state.seats:
        open_deck(state, player.id, state.setup.decks[player.id])
        state.open(HAND, player.id, only(player.id))
        for name in (FIELD, CHAIN, CRYPT, ANNIHILATED):
            state.open(name, player.id)
        state.set(player, **OPENING_TOTALS, **dict.fromkeys(MAGIC, 0), shield=0, decked=0, out=0)
        draw(state, player, OPENING_HAND)
    _begin_turn(state, state.seats[0], ended_by=NONE)


def advance(state: State) -> None:
    """Does all that needs no decision."""
    values = state.values
    while state.outcome is None:
        if values["tasks"]:
            if not work_on(state, Task._make(values["tasks"][0])):
                return
        elif values["waiting"]:
            return
        elif values["chain"]:
            resolve_last(state)
        elif state.seats[values["active"]].values["out"]:
            _end_turn(state)
        elif values["ending"]:
            _end_phase(state)
        else:
            return


def offer_to_end(state: State, ending: int) -> None:
    """The others may respond first. An ending that a response put off is still the same chain."""
    values = state.values
    others = responders(state, values["active"])
    if values["active"] in others:
        others = others[:-1]
    state.set(state, ending=ending, waiting=others, used=values["used"] if values["held"] else ())


def _begin_turn(state: State, player: Player, ended_by: int) -> None:
    turn = state.values["turn"] + 1
    state.set(
        state, turn=turn, active=player.id, phase=UPKEEP, ending=0, ended_by=ended_by,
        used=(), spent=(), held=0, silent=(), barred=(),
    )  # fmt: skip
    state.say(f"Turn {turn}: {player.name}.")
    for piece in field(player):
        if piece.values.get("exhausted"):
            state.set(piece, exhausted=0)
        if piece.card.upkeep:
            state.set(piece, due=1)
    draw(state, player)
    if any(each.values["decked"] and not each.values["out"] for each in state.seats):
        count_the_fallen(state)
    if state.outcome is None:
        _trigger_all(state, player, When.UPKEEP)


def _trigger_all(state: State, player: Player, when: When) -> None:
    for piece in field(player):
        for number, ability in enumerate(piece.card.abilities):
            if ability.when is when:
                trigger(state, piece, number)


def _end_phase(state: State) -> None:
    values = state.values
    player, phase, ending = state.seats[values["active"]], values["phase"], values["ending"]
    if phase == RESOLUTION:
        _end_turn(state)
        return
    following = PHASES[PHASES.index(phase) + 1]
    state.set(state, phase=following, ending=0, used=(), held=0)
    if phase == UPKEEP and (unpaid := dues(player)):
        for piece in unpaid:
            state.say(f"{piece.card.name} is left unpaid, and is eliminated.")
            leave(state, piece, CRYPT)
        count_the_fallen(state)
    if following == RESOLUTION:
        _trigger_all(state, player, When.TURN_END)
    if ending == TURN_END:
        offer_to_end(state, TURN_END)


def _end_turn(state: State) -> None:
    active = state.seats[state.values["active"]]
    state.say(f"{active.name}'s turn ends.")
    for player in state.seats:
        if drained := [key for key in _FOR_A_SEATS_TURN if player.values[key]]:
            state.set(player, **dict.fromkeys(drained, 0))
    heals_all, expired = state.options["heal"] == "all", []
    for piece in in_play(state):
        values = piece.values
        if values.get("damage"):
            if piece.card.type == ENTITY and (heals_all or piece.zone.seat == active.id):
                heal(state, piece, ALL)
            elif values.get("turn_health", 0) > 0:
                heal(state, piece, values["turn_health"])
        if not _FOR_THE_TURN.isdisjoint(values) and (
            ended := [key for key in values if key in _FOR_THE_TURN and values[key]]
        ):
            state.set(piece, **dict.fromkeys(ended, 0))
            expired += [piece] * ("damage" in values)
    if expired:
        refresh(state, expired)
        count_the_fallen(state)
    if state.outcome is None:
        _begin_turn(state, state.seats[in_turn_order(state, active.id)[0]], ended_by=active.id)


def dues(player: Player) -> list[Piece]:
    return [piece for piece in field(player) if piece.values.get("due")]


def _total(pieces: list[Piece]) -> Cost:
    if len(pieces) == 1:
        return pieces[0].card.upkeep or FREE
    total: Counter[str] = Counter()
    for piece in pieces:
        total.update(dict(piece.card.upkeep.amounts) if piece.card.upkeep else {})
    return Cost(tuple((name, total[name]) for name in RESOURCES if total[name]))


def payments(player: Player) -> list[Move]:
    due = dues(player)
    moves: list[Move] = [Pay(player.id, p) for p in due if can_afford(player, _total([p]))]
    if due and can_afford(player, _total(due)):
        moves.append(Word(player.id, PAY_ALL))
    return moves


def check_payment(player: Player, pieces: list[Piece]) -> None:
    due, cost = dues(player), _total(pieces)
    if not pieces or pieces[0] not in due:
        raise no.NOT_DUE.refusal(what=f" from {player.name} for {names(pieces)}" if pieces else "")
    if not can_afford(player, cost):
        why = no.UPKEEP_COST
        raise why.refusal(
            dues=names(pieces), cost=cost, player=player.name, has=holdings(player, cost)
        )


def pay_upkeep(state: State, player: Player, pieces: list[Piece]) -> None:
    if not pieces:
        raise no.NOT_DUE.refusal(what="")
    cost = _total(pieces)
    pay(state, player, cost)
    for piece in pieces:
        state.set(piece, due=0)
    state.say(f"{player.name} pays {cost} for {names(pieces)}.")
    count_the_fallen(state)
