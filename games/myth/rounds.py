"""The deal, and a round: Yahweh's moment, three cards each, the other leaders, damage."""

from collections.abc import Sequence
from functools import cache

from games.core.events import EVERYONE, NOBODY, only
from games.core.hidden import open_deck
from games.core.pieces import UNNAMED
from games.core.setup import UNLISTED
from games.myth.abilities import LEADER
from games.myth.cards import LEADERS, PANTHEONS, MythCard
from games.myth.decks import CHARACTERS, HAND
from games.myth.position import (
    CLOSING,
    HOLDER_SLOTS,
    OPENING,
    PLACING,
    ROUNDS,
    STARTING_HEALTH,
    Player,
    State,
)


def deal(state: State) -> None:
    pantheons, leaders = [], []
    for player in state.seats:
        names = state.setup.decks[player.id] or (UNLISTED,) * (CHARACTERS + 1)
        deck = open_deck(state, player.id, names)
        hand = state.open("hand", player.id, only(player.id))
        state.open("holder", player.id)
        state.open("discard", player.id)
        throne = state.open("leader", player.id)
        if leader := _leader_among(state, deck.pool or ()):
            state.take(deck, throne, leader.name, EVERYONE)
        else:
            state.take(deck, throne, "", NOBODY)
        pantheons.append(leader.pantheon if leader else "")
        leaders.append(leader.name if leader else "")
        state.set(
            player,
            health=STARTING_HEALTH,
            used=0,
            attack=0,
            defense=0,
            extra_attack=0,
            extra_defense=0,
        )
        state.deal(deck, hand, min(HAND, deck.stock or 0))
    state.set(state, rounds=(), pantheons=tuple(pantheons), leaders=tuple(leaders))
    _open_round(state, 1)


def _leader_among(state: State, names: Sequence[str]) -> MythCard | None:
    # From the back, where a sorted list has each of the rulebook's four.
    for card in map(state.cards.get, reversed(names)):
        if card and card.type == LEADER:
            return card
    return None


def acts_in(state: State, player: Player, phase: str) -> bool:
    """Whether this may be the moment of the player's leader."""
    throne = player.zones["leader"].pieces
    if not throne:
        return False
    if throne[0].card is not UNNAMED:
        return (throne[0].card.power == "swap") == (phase == OPENING)
    return any(
        (LEADERS[pantheon][1].power == "swap") == (phase == OPENING)
        for pantheon in possible_pantheons(state, player)
    )


def possible_pantheons(state: State, player: Player) -> list[str]:
    """At a table without lists, a player's first card says which pantheon is theirs."""
    taken = state.values["pantheons"]
    if pantheon := taken[player.id]:
        return [pantheon]
    return [pantheon for pantheon in PANTHEONS if pantheon not in taken]


def go_on(state: State, waiting: tuple[int, ...]) -> None:
    """Waits for these seats; without any, the next phase begins."""
    if waiting:
        if state.seats[waiting[0]].zones["hand"].pieces or state.values["phase"] != PLACING:
            state.set(state, waiting=waiting)
        else:  # A judge has emptied this hand.
            go_on(state, waiting[1:])
    elif (phase := state.values["phase"]) == OPENING:
        seats = _rotation(len(state.seats), state.values["turn"] - 1)
        state.set(state, phase=PLACING)
        go_on(state, seats * HOLDER_SLOTS)
    elif phase == PLACING and (leaders := ready_leaders(state, CLOSING)):
        state.set(state, phase=CLOSING, waiting=leaders)
    else:
        close_round(state)


def without(state: State, seat: int) -> tuple[int, ...]:
    """The waiting seats, after this one has acted. A forced move may come out of turn."""
    waiting: tuple[int, ...] = state.values["waiting"]
    if waiting[0] == seat:
        return waiting[1:]
    if seat not in waiting:
        return waiting
    place = waiting.index(seat)
    return waiting[:place] + waiting[place + 1 :]


def ready_leaders(state: State, phase: str, first: int | None = None) -> tuple[int, ...]:
    """In turn from the seat that is `first`, or else from the one that starts this round."""
    seats, ready = state.seats, []
    for seat in _rotation(len(seats), state.values["turn"] - 1 if first is None else first):
        if not seats[seat].values["used"] and acts_in(state, seats[seat], phase):
            ready.append(seat)
    return tuple(ready)


def close_round(state: State) -> None:
    number, results = state.values["turn"], []
    attacks = state.seats[0].values["attack"], state.seats[1].values["attack"]
    for team in (0, 1):
        own = state.seats[team].values
        attack, defense = attacks[1 - team], own["defense"]
        damage = attack - defense if attack > defense else 0
        health = own["health"] - damage
        state.set_team(team, health=health, attack=0, defense=0, extra_attack=0, extra_defense=0)
        state.say(
            f"Attack {attack} against defense {defense} does {damage} damage "
            f"to {state.team_name(team)}, leaving {health} health."
        )
        results.append((attacks[team], defense, health))
    for player in state.seats:
        state.move_all(player.zones["holder"], player.zones["discard"])
    state.set(state, rounds=(*state.values["rounds"], tuple(results)))
    if number < ROUNDS:
        _open_round(state, number + 1)
    else:
        _end_game(state)


def _open_round(state: State, number: int) -> None:
    state.set(state, turn=number, phase=OPENING, invoked=(), swapped=0)
    state.say(f"Round {number}.")
    go_on(state, ready_leaders(state, OPENING))


@cache
def _rotation(seats: int, first: int) -> tuple[int, ...]:
    return tuple((first + step) % seats for step in range(seats))


def _end_game(state: State) -> None:
    first, second = state.seats[0].values["health"], state.seats[1].values["health"]
    seats = range(len(state.seats))
    state.set(state, waiting=())
    if first == second:
        state.end(f"A draw, with {first} health each.", tied=seats)
        return
    team = int(second > first)
    score = f"{max(first, second)} health to {min(first, second)}"
    state.end(f"The game goes to {state.team_name(team)}, by {score}.", winners=seats[team::2])
