"""The deal, and the phases of a round: Yahweh, three cards each, the other leaders, damage."""

from collections.abc import Sequence
from functools import cache

from games.core.events import EVERYONE, NOBODY, seat_audience
from games.core.hidden import open_deck
from games.core.messages import Message
from games.core.pieces import UNNAMED
from games.core.setup import UNLISTED
from games.myth import log
from games.myth.cards import LEADER, PANTHEONS, MythCard
from games.myth.decks import CHARACTERS, HAND
from games.myth.position import (
    CLOSING,
    HOLDER_SLOTS,
    OPENING,
    PLACING,
    ROUNDS,
    STARTING_HEALTH,
    Phase,
    Player,
    SeatValues,
    State,
)
from games.myth.scoring import reset_scores

_NO_TOTALS: SeatValues = {"attack": 0, "defense": 0, "extra_attack": 0, "extra_defense": 0}


def deal(state: State) -> None:
    pantheons, leaders = [], []
    for player in state.seats:
        names = state.setup.decks[player.id] or (UNLISTED,) * (CHARACTERS + 1)
        deck = open_deck(state, player.id, names)
        hand = state.open("hand", player.id, seat_audience(player.id))
        state.open("holder", player.id)
        state.open("discard", player.id)
        leader_zone = state.open("leader", player.id)
        if leader := _leader_among(state, deck.pool or ()):
            state.take(deck, leader_zone, leader.name, EVERYONE)
        else:
            state.take(deck, leader_zone, "", NOBODY)
        pantheons.append(leader.pantheon if leader else "")
        leaders.append(leader.name if leader else "")
        state.set(player, {"health": STARTING_HEALTH, "used": 0, **_NO_TOTALS})
        state.deal(deck, hand, min(HAND, deck.stock or 0))
    state.set(state, {"rounds": (), "pantheons": tuple(pantheons), "leaders": tuple(leaders)})
    _open_round(state, 1)


def _leader_among(state: State, names: Sequence[str]) -> MythCard | None:
    # Search from the back, where a sorted list has the rulebook's four leaders.
    for card in map(state.cards.get, reversed(names)):
        if card and card.type == LEADER:
            return card
    return None


def is_leaders_phase(state: State, player: Player, phase: Phase) -> bool:
    """Return whether the player's leader may be one that acts in this phase."""
    leaders = player.zones["leader"].pieces
    if not leaders:
        return False
    if leaders[0].card is not UNNAMED:
        return (leaders[0].card.power == "swap") == (phase == OPENING)
    pantheons = possible_pantheons(state, player)
    return any((pantheon == "Biblical") == (phase == OPENING) for pantheon in pantheons)


def possible_pantheons(state: State, player: Player) -> list[str]:
    """Return the pantheons that the player may have. Without lists, their first card decides."""
    taken = state.values["pantheons"]
    if pantheon := taken[player.id]:
        return [pantheon]
    return [pantheon for pantheon in PANTHEONS if pantheon not in taken]


def wait_for(state: State, waiting: tuple[int, ...]) -> None:
    """Wait for these seats or, if there are none, begin the next phase."""
    if waiting:
        if state.seats[waiting[0]].zones["hand"].pieces or state.values["phase"] != PLACING:
            state.set(state, {"waiting": waiting})
        else:  # A judge has emptied this hand.
            wait_for(state, waiting[1:])
    elif (phase := state.values["phase"]) == OPENING:
        seats = _rotation(len(state.seats), state.values["turn"] - 1) * HOLDER_SLOTS
        state.set(state, {"phase": PLACING, "waiting": seats})
        if not state.seats[seats[0]].zones["hand"].pieces:
            wait_for(state, seats)
    elif phase == PLACING and (
        seats := seats_to_ask(state, CLOSING, state.values["turn"] - 1, manual_seats(state))
    ):
        state.set(state, {"phase": CLOSING, "waiting": seats})
    else:
        close_round(state)


def waiting_after(state: State, seat: int) -> tuple[int, ...]:
    """Return the waiting seats once this one has acted, even if it was forced out of turn."""
    waiting = state.values["waiting"]
    if seat not in waiting:
        return waiting
    place = waiting.index(seat)
    return waiting[:place] + waiting[place + 1 :]


def seats_to_ask(
    state: State, phase: Phase, first: int, manual: Sequence[int] = ()
) -> tuple[int, ...]:
    """Return the seats whose leaders may act now, plus `manual`, in turn order from `first`."""
    seats, asked = state.seats, []
    for seat in _rotation(len(seats), first):
        player = seats[seat]
        if seat in manual or (not player.values["used"] and is_leaders_phase(state, player, phase)):
            asked.append(seat)
    return tuple(asked)


def manual_seats(state: State) -> list[int]:
    """Return the seats that have a manual card in play in this round."""
    seats = []
    for player in state.seats:
        for piece in player.zones["holder"].pieces:
            if piece.card.manual:
                seats.append(player.id)
    for seat in state.values["invoked"]:
        for piece in state.seats[seat].zones["leader"].pieces:
            if piece.card.manual:
                seats.append(seat)
    return seats


def close_round(state: State) -> None:
    number, results = state.values["turn"], []
    attacks = state.seats[0].values["attack"], state.seats[1].values["attack"]
    for team in (0, 1):
        own = state.seats[team].values
        attack, defense = attacks[1 - team], own["defense"]
        damage = attack - defense if attack > defense else 0
        health = own["health"] - damage
        state.set_team(team, {"health": health, **_NO_TOTALS})
        state.log(log.DAMAGE, 1 - team, team, damage, (attack, defense, health))
        results.append((attacks[team], defense, health))
    for player in state.seats:
        state.move_all(player.zones["holder"], player.zones["discard"])
    state.set(state, {"rounds": (*state.values["rounds"], tuple(results))})
    if number < ROUNDS:
        _open_round(state, number + 1)
    else:
        _end_game(state)


def _open_round(state: State, number: int) -> None:
    reset_scores(state)
    state.log(log.ROUND, None, None, number)
    asked = seats_to_ask(state, OPENING, number - 1)
    waiting = asked or _rotation(len(state.seats), number - 1) * HOLDER_SLOTS
    phase: Phase = OPENING if asked else PLACING
    state.set(
        state, {"turn": number, "phase": phase, "waiting": waiting, "invoked": (), "swapped": 0}
    )
    if not state.seats[waiting[0]].zones["hand"].pieces:
        wait_for(state, waiting)


@cache
def _rotation(seats: int, first: int) -> tuple[int, ...]:
    return tuple((first + step) % seats for step in range(seats))


def _end_game(state: State) -> None:
    first, second = state.seats[0].values["health"], state.seats[1].values["health"]
    seats = range(len(state.seats))
    state.set(state, {"waiting": ()})
    if first == second:
        state.end(Message(log.GAME_DRAWN, amount=first), tied=seats)
        return
    team = int(second > first)
    healths = max(first, second), min(first, second)
    state.end(Message(log.GAME_WON, team, None, None, healths), winners=seats[team::2])
