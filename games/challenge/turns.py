"""The deal, the start and end of a turn, and the end of the game."""

from games.challenge.fields import EMPTY_FIELD, NO_CHALLENGE, leads, review, win_challenge
from games.challenge.listing import plays
from games.challenge.position import HAND, Player, State, captains
from games.core.errors import IllegalMove
from games.core.events import SHARED, only
from games.core.hidden import open_deck


def deal(state: State) -> None:
    deck = open_deck(state, SHARED, state.setup.shared_deck)
    state.open("aside")
    for player in state.seats:
        state.deal(deck, state.open("hand", player.id, only(player.id)), HAND)
        state.set(player, points=0, extra_points=0, out=0, **EMPTY_FIELD)
    for captain in captains(state):
        state.open("field", captain.id)
        state.open("pile", captain.id)
        if state.options["sour_joker"] == "on":
            state.open("sour", captain.id)
    state.set(state, turn=1, active=0, drawn=None, **NO_CHALLENGE)


def draw(state: State, player: Player) -> None:
    ensure_stock(state)
    piece = state.draw(state.shared["deck"], player.zones["hand"])
    state.say(f"{player.name} draws a card.")
    if player.id == state.values["active"]:
        state.set(state, drawn=piece.id)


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
    state.set(state, turn=state.values["turn"] + 1, active=player.id, drawn=None)
    if player.values["controller"] == player.id and leads(state, player):
        win_challenge(state, player)
    if not state.shared["deck"].stock and _is_known_to_be_stuck(state, player):
        end_game(state, player)


def _is_known_to_be_stuck(state: State, player: Player) -> bool:
    """At a physical table, a player with unseen cards says so with `end`."""
    seen = state.dice or all(piece.named for piece in player.zones["hand"].pieces)
    return bool(seen) and not plays(state, player)


def end_game(state: State, stuck: Player) -> None:
    state.say(f"{stuck.name} can neither play nor draw.")
    playing = [captain for captain in captains(state) if not captain.values["out"]]
    if leader := next((captain for captain in playing if leads(state, captain)), None):
        win_challenge(state, state.seats[max(leader.values["controller"], leader.id)])
    elif any(captain.zones["field"].pieces for captain in playing):
        state.say("The last challenge is tied, and nobody takes it.")
        _set_aside(state, playing)
    best = max([captain.values["points"] for captain in playing])
    teams = [captain.team for captain in playing if captain.values["points"] == best]
    seats = [player.id for player in state.seats if player.team in teams]
    points = "1 point" if best == 1 else f"{best} points"
    if len(teams) == 1:
        state.end(f"The game goes to {state.team_name(teams[0])}, with {points}.", winners=seats)
    else:
        state.end(f"A draw, with {points} each.", tied=seats)


def concede(state: State, player: Player) -> None:
    """The team leaves, and its field with it. The others play on."""
    state.set_team(player.team, out=1)
    left = [other for other in state.seats if not other.values["out"]]
    if all(other.team == left[0].team for other in left):
        reason = f"{player.name} concedes: the game goes to {state.team_name(left[0].team)}."
        state.end(reason, winners=[other.id for other in left])
        return
    state.say(f"{player.name} concedes, and the others play on.")
    _set_aside(state, [state.seats[player.team]])
    if state.seats[state.values["active"]].values["out"]:
        next_turn(state)


def _set_aside(state: State, teams: list[Player]) -> None:
    for captain in teams:
        state.move_all(captain.zones["field"], state.shared["aside"])
        state.set_team(captain.team, **EMPTY_FIELD)
    review(state)
