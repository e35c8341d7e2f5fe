"""The deal, the start and end of a turn, and the end of the game."""

from games.challenge import log
from games.challenge.fields import EMPTY_FIELD, NO_CHALLENGE, is_leading, recount_all, win_challenge
from games.challenge.legal_plays import list_plays
from games.challenge.position import HAND, Player, State, controller_of, field_of, first_members
from games.core.errors import IllegalMove
from games.core.events import SHARED, seat_audience
from games.core.hidden import open_deck
from games.core.log import CONCEDES, DRAWS, GOES_TO
from games.core.messages import Message


def deal(state: State) -> None:
    deck = open_deck(state, SHARED, state.setup.shared_deck)
    state.open("aside")
    for player in state.seats:
        state.deal(deck, state.open("hand", player.id, seat_audience(player.id)), HAND)
        state.set(player, {"points": 0, "extra_points": 0, "out": 0, **EMPTY_FIELD})
    for member in first_members(state):
        state.open("field", member.id)
        state.open("pile", member.id)
        if state.options["sour_joker"] == "on":
            state.open("sour", member.id)
    state.set(state, {"turn": 1, "active": 0, "drawn": None, **NO_CHALLENGE})


def draw(state: State, player: Player) -> None:
    ensure_stock(state)
    piece = state.draw(state.shared["deck"], player.zones["hand"])
    state.log(DRAWS, player.id, None, 1)
    if player.id == state.values["active"]:
        state.set(state, {"drawn": piece.id})


def ensure_stock(state: State) -> None:
    if not state.shared["deck"].stock:
        message = 'There is nothing to draw: play a card, or say "end" if none can be played.'
        raise IllegalMove(message, "deck-empty")


def seat_after(state: State, seat: int) -> Player:
    seats = state.seats
    player = seats[(seat + 1) % len(seats)]
    return seat_after(state, player.id) if player.values["out"] else player


def next_turn(state: State) -> None:
    player = seat_after(state, state.values["active"])
    state.set(state, {"turn": state.values["turn"] + 1, "active": player.id, "drawn": None})
    if player.values["controller"] == player.id and is_leading(state, player):
        win_challenge(state, player)
    if not state.shared["deck"].stock and _is_known_to_be_stuck(state, player):
        end_game(state, player)


def _is_known_to_be_stuck(state: State, player: Player) -> bool:
    """Return whether the player surely has no play. One with unseen cards must say `end`."""
    seen = state.dice or all(piece.named for piece in player.zones["hand"].pieces)
    return bool(seen) and not list_plays(state, player)


def end_game(state: State, stuck: Player) -> None:
    state.log(log.STUCK, stuck.id)
    playing = [member for member in first_members(state) if not member.values["out"]]
    if leader := next((member for member in playing if is_leading(state, member)), None):
        win_challenge(state, controller_of(state, leader))
    elif any(member.zones["field"].pieces for member in first_members(state)):
        if any(member.zones["field"].pieces for member in playing):
            state.log(log.LAST_TIED)
        for member in first_members(state):
            state.move_all(member.zones["field"], state.shared["aside"])
            state.set_team(member.team, EMPTY_FIELD)
        recount_all(state)
    best = max([member.values["points"] for member in playing])
    teams = [member.team for member in playing if member.values["points"] == best]
    seats = [player.id for player in state.seats if player.team in teams]
    if len(teams) == 1:
        state.end(Message(log.GAME_WON, seats[0], None, best), winners=seats)
    else:
        state.end(Message(log.GAME_DRAWN, None, None, best), tied=seats)


def concede(state: State, player: Player) -> None:
    """Remove a team and its suited cards from the game, while the others play on.

    A joker holds for the whole challenge, so it stays where every recount will find it.
    """
    state.set_team(player.team, {"out": 1})
    left = [other for other in state.seats if not other.values["out"]]
    if all(other.team == left[0].team for other in left):
        why = Message(CONCEDES, player.id), Message(GOES_TO, left[0].id)
        state.end(*why, winners=[other.id for other in left])
        return
    state.log(log.LEAVES, player.id)
    for piece in [piece for piece in field_of(state, player.team) if piece.card.bit]:
        state.move(piece, state.shared["aside"])
    state.set_team(player.team, EMPTY_FIELD)
    recount_all(state)
    if state.seats[state.values["active"]].values["out"]:
        next_turn(state)
