"""Leaders' abilities, each of which is used once a game and lasts for one round."""

from collections.abc import Iterable, Sequence

from games.core.errors import IllegalMove, RuleSource
from games.core.events import EVERYONE
from games.core.hidden import ensure_listed, find_or_reveal
from games.core.log import MANUAL
from games.core.moves import GameMove
from games.myth import log
from games.myth.cards import LEADER, LEADERS, MythCard
from games.myth.plays import ensure_fits_pantheon, fits_pantheon, learn_pantheon
from games.myth.position import (
    CLOSING,
    OPENING,
    Character,
    Invoke,
    Phase,
    Player,
    State,
    placed_cards,
)
from games.myth.rounds import (
    manual_seats,
    possible_pantheons,
    seats_to_ask,
    wait_for,
    waiting_after,
)
from games.myth.scoring import rescore

_TARGETS = {
    "sacrifice": 'a card of each team: write "invoke {0} with YOURS -> THEIRS"',
    "double": 'one card in play: write "invoke {0} -> CARD"',
}


def phase_of(leader: MythCard) -> Phase:
    return OPENING if leader.power == "swap" else CLOSING


def legal_invocations(
    state: State, player: Player, might_hold: Sequence[MythCard]
) -> list[GameMove]:
    if player.values["used"]:
        return []
    moves: list[GameMove] = []
    for leader in _possible_leaders(state, player, might_hold):
        if phase_of(leader) == state.values["phase"]:
            moves += _invocations_of(state, player, leader)
    return moves


def check_invoke(state: State, move: Invoke) -> None:
    player, leader = state.seats[move.seat], move.leader
    if leader.type != LEADER:
        raise IllegalMove(f"{leader.name} is not a leader.", "leader", sample=leader.sample)
    if all(piece.named for piece in player.zones["leader"].pieces):
        if leader not in player.zones["leader"].faces():
            raise IllegalMove(f"{leader.name} is not {player.name}'s leader.", "leader")
    else:
        ensure_listed(state, player.zones["deck"], leader)
        ensure_fits_pantheon(state, player, leader)
    if used := player.values["used"]:
        message = f"{leader.name} acts once a game, and did in round {used}."
        raise IllegalMove(message, "leader-once")
    if phase_of(leader) != state.values["phase"]:
        if phase_of(leader) == OPENING:
            message = f"{leader.name} acts only before a round's first card."
            raise IllegalMove(message, "leader-timing")
        message = f"{leader.name} acts once all of the round's cards are placed."
        raise IllegalMove(message, "leader-timing", RuleSource.RULING)
    if move not in _invocations_of(state, player, leader):
        targets = _TARGETS.get(leader.power or "", "no target").format(leader.name)
        raise IllegalMove(f"{leader.name} takes {targets}.", "target")


def ensure_right_zone(moved: Character) -> None:
    """Refuse to put a character in the leader's zone or a leader in a hand, even for a judge."""
    zone, is_leader = moved.zone, moved.named and moved.card.type == LEADER
    if zone.name == "leader" and not (is_leader and len(zone.pieces) == 1):
        message = "That zone holds one leader, named, and no other card."
        raise IllegalMove(message, "leader", RuleSource.RULING)
    if is_leader and zone.name in ("hand", "holder"):
        message = f"A leader is never in a {zone.name}."
        raise IllegalMove(message, "leader", RuleSource.RULING)


def invoke(state: State, move: Invoke) -> None:
    player, leader = state.seats[move.seat], move.leader
    piece = find_or_reveal(state, player.zones["leader"], leader)
    if piece.audience != EVERYONE:
        state.show(piece, leader)
        learn_pantheon(state, player, leader)
    state.set(player, {"used": state.values["turn"]})
    state.log(log.INVOKES, player.id, piece.mention)
    if player.id not in (invoked := state.values["invoked"]):
        state.set(state, {"invoked": (*invoked, player.id)})
    # The players may have to take back what a manual card did, if it is removed now.
    manual = manual_seats(state)
    _use_power(state, move, piece)
    if leader.power != "swap" or leader.auras or placed_cards(state) != ([], []):
        rescore(state)
    if state.values["phase"] == CLOSING:  # Players who had passed may answer.
        wait_for(state, seats_to_ask(state, CLOSING, player.id + 1, manual))
    elif state.values["phase"] == OPENING:
        ready = seats_to_ask(state, OPENING, player.id)
        wait_for(state, tuple([seat for seat in waiting_after(state, player.id) if seat in ready]))


def _use_power(state: State, move: Invoke, leader: Character) -> None:
    power = move.leader.power
    if power == "swap":
        state.set(state, {"swapped": 1})
        state.log(log.SWAPPED, leader.mention)
    elif power == "double" and move.target:
        state.set(move.target, {"doubled": 1})
        state.log(log.DOUBLED, leader.mention, move.target.mention)
    elif power == "sacrifice":
        for victim in filter(None, dict.fromkeys((move.sacrifice, move.target))):
            state.move(victim, state.seats[victim.zone.seat].zones["discard"])
            state.log(log.REMOVED, leader.mention, victim.mention)
    if move.leader.manual:
        state.log(MANUAL, leader.mention)


def _invocations_of(state: State, player: Player, leader: MythCard) -> list[Invoke]:
    seat = player.id
    if leader.power not in _TARGETS:
        return [Invoke(seat, leader)]
    teams = placed_cards(state)
    own, theirs = teams[player.team], teams[1 - player.team]
    if leader.power == "double":
        return [Invoke(seat, leader, target) for target in own + theirs]
    return [Invoke(seat, leader, target, price) for price in own for target in theirs]


def _possible_leaders(
    state: State, player: Player, might_hold: Sequence[MythCard]
) -> Iterable[MythCard]:
    leader_zone = player.zones["leader"]
    if state.dice or all(piece.named for piece in leader_zone.pieces):
        return leader_zone.faces()
    names = [LEADERS[pantheon][0] for pantheon in possible_pantheons(state, player)]
    usual = [state.cards.get(name) or state.catalog.find(name) for name in names]
    cards = [*might_hold, *(filter(None, usual) if player.zones["deck"].pool is None else ())]
    leaders = (card for card in cards if card.type == LEADER)
    return leader_zone.faces(card for card in leaders if fits_pantheon(state, player, card))
