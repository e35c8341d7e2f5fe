"""The deal, what follows a battle, and the end of a round and of the game."""

from games.core.events import SHARED, seat_audience
from games.core.hidden import open_deck
from games.core.log import WINS
from games.core.messages import Message
from games.mon import log
from games.mon.pile import look_at_top, shuffle
from games.mon.position import ATTACK, HAND, Battle, State

#: Each beats the next.
_THROWS = ("rock", "scissors", "paper")


def deal(state: State) -> None:
    pile = open_deck(state, SHARED, state.setup.shared_deck, "pile")
    for name in ("undead", "under", "fallen", "gone"):
        state.open(name)
    for player in state.seats:
        seat = player.id
        state.deal(pile, state.open("hand", seat, seat_audience(seat)), HAND)
        state.open("battle", seat, seat_audience(seat))
        state.open("die", seat)
        state.open("weary", seat)
        state.set(player, {"army": HAND, "extra_army": 0})
    state.set(
        state,
        {
            "turn": 1, "round": 1, "phase": ATTACK, "attacker": 0, "kind": "", "silhouette": "",
            "top": None, "risen": (), "last": None,
        },
    )  # fmt: skip


def next_battle(
    state: State, attacker: int | None, last: Battle | None, *, top_drawn: bool
) -> None:
    """Start the next battle, beginning a new round first if need be."""
    first, second = state.seats
    if not (first.zones["hand"].pieces and second.zones["hand"].pieces):
        if end_if_beaten(state):
            state.set(state, {"phase": ATTACK, "last": last})
            return
        attacker, top_drawn = _next_round(state), True
    top = look_at_top(state) if top_drawn else state.values["top"]
    turn = state.values["turn"] + 1
    state.set(
        state, {"turn": turn, "phase": ATTACK, "attacker": attacker, "top": top, "last": last}
    )


def end_if_beaten(state: State) -> bool:
    left = []
    for player in state.seats:
        zones = player.zones
        if zones["weary"].pieces or zones["hand"].pieces or zones["battle"].pieces:
            left.append(player)
    if not left:
        state.end(Message(log.GAME_DRAWN), tied=(0, 1))
    elif len(left) == 1:
        winner = left[0].id
        state.end(Message(log.NO_CARDS, 1 - winner), Message(WINS, winner), winners=(winner,))
    return len(left) < 2


def _next_round(state: State) -> int | None:
    """Begin a new round, and return the seat that starts it."""
    for player in state.seats:
        state.move_all(player.zones["weary"], player.zones["hand"], conceal=True)
    shuffle(state)
    number = state.values["round"] + 1
    state.set(state, {"round": number})
    first, second = state.seats
    ours, theirs = first.values["army"], second.values["army"]
    state.log(log.ROUND, None, None, number, (ours, theirs))
    if ours != theirs:
        return int(theirs < ours)
    if not state.dice:
        state.log(log.THROW_TO_START)
        return None
    throw, starter = divmod(state.roll(2 * len(_THROWS)), 2)
    throws = _THROWS[throw], _THROWS[(throw + 1) % len(_THROWS)]
    state.log(log.STARTS, starter, 1 - starter, None, throws)
    return starter
