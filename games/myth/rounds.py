"""The deal, and a round: Yahweh's moment, three cards each, the last word, damage."""

from collections.abc import Sequence
from functools import cache

from games.core.events import EVERYONE, NOBODY, only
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
    cards_at_work,
)
from games.myth.scoring import RoundScores

_NO_TOTALS: SeatValues = {"attack": 0, "defense": 0, "extra_attack": 0, "extra_defense": 0}


def deal(state: State) -> None:
    pantheons, leaders = [], []
    for player in state.seats:
        names = state.setup.decks[player.id] or (UNLISTED,) * (CHARACTERS + 1)
        deck = open_deck(state, player.id, names)
        hand = state.open("hand", player.id, only(player.id))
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
    # From the back, where a sorted list has each of the rulebook's four.
    for card in map(state.cards.get, reversed(names)):
        if card and card.type == LEADER:
            return card
    return None


def may_invoke(state: State, player: Player, phase: Phase) -> bool:
    """Whether this may be the moment of the player's leader."""
    leaders = player.zones["leader"].pieces
    if player.values["used"] or not leaders:
        return False
    if leaders[0].card is not UNNAMED:
        return (leaders[0].card.power == "swap") == (phase == OPENING)
    return any(
        (pantheon == "Biblical") == (phase == OPENING)
        for pantheon in possible_pantheons(state, player)
    )


def possible_pantheons(state: State, player: Player) -> list[str]:
    """At a table waiting_after lists, a player's first card says which pantheon is theirs."""
    taken = state.values["pantheons"]
    if pantheon := taken[player.id]:
        return [pantheon]
    return [pantheon for pantheon in PANTHEONS if pantheon not in taken]


def wait_for(state: State, waiting: tuple[int, ...]) -> None:
    """Waits for these seats; waiting_after any, the next phase begins."""
    if waiting:
        if state.seats[waiting[0]].zones["hand"].pieces or state.values["phase"] != PLACING:
            state.set(state, {"waiting": waiting})
        else:  # A judge has emptied this hand.
            wait_for(state, waiting[1:])
    elif (phase := state.values["phase"]) == OPENING:
        seats = _rotation(len(state.seats), state.values["turn"] - 1)
        state.set(state, {"phase": PLACING})
        wait_for(state, seats * HOLDER_SLOTS)
    elif phase == PLACING and (
        seats := closing_seats(state, state.values["turn"] - 1, manual_seats(state))
    ):
        state.set(state, {"phase": CLOSING, "waiting": seats})
    else:
        close_round(state)


def waiting_after(state: State, seat: int) -> tuple[int, ...]:
    """The waiting seats, after this one has acted. A forced move may come out of turn."""
    waiting = state.values["waiting"]
    if waiting[0] == seat:
        return waiting[1:]
    if seat not in waiting:
        return waiting
    place = waiting.index(seat)
    return waiting[:place] + waiting[place + 1 :]


def opening_seats(state: State) -> tuple[int, ...]:
    """The seats that are asked before the round's first card, in turn."""
    seats, asked = state.seats, []
    for seat in _rotation(len(seats), state.values["turn"] - 1):
        if may_invoke(state, seats[seat], OPENING):
            asked.append(seat)
    return tuple(asked)


def closing_seats(state: State, first: int, manual: Sequence[int]) -> tuple[int, ...]:
    """The seats that are asked before the round is scored, in turn from the `first`."""
    seats, asked = state.seats, []
    for seat in _rotation(len(seats), first):
        if seat in manual or may_invoke(state, seats[seat], CLOSING):
            asked.append(seat)
    return tuple(asked)


def manual_seats(state: State) -> list[int]:
    """The seats with a card at work in this round whose text the players apply themselves."""
    return [piece.zone.seat for piece in cards_at_work(state) if piece.card.manual]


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
    state.set(state, {"turn": number, "phase": OPENING, "invoked": (), "swapped": 0})
    state.index = RoundScores()
    state.log(log.ROUND, None, None, number)
    wait_for(state, opening_seats(state))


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
