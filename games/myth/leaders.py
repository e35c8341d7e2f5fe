"""A leader's ability: once a game, for one round."""

from collections.abc import Iterable, Sequence

from games.core.errors import IllegalMove, Source
from games.core.events import EVERYONE
from games.core.hidden import ensure_listed, produce
from games.core.moves import Move
from games.myth.abilities import LEADER
from games.myth.cards import LEADERS, MythCard
from games.myth.placing import ensure_own, is_own, learn_pantheon
from games.myth.position import CLOSING, OPENING, Character, Invoke, Player, State, placed
from games.myth.rounds import go_on, possible_pantheons, ready_leaders, without
from games.myth.scoring import rescore

_AIMS = {
    "sacrifice": 'a card of each team: write "invoke {0} with YOURS -> THEIRS"',
    "double": 'one card in play: write "invoke {0} -> CARD"',
}


def phase_of(leader: MythCard) -> str:
    return OPENING if leader.power == "swap" else CLOSING


def invocations(state: State, player: Player, might_hold: Sequence[MythCard]) -> list[Move]:
    return [
        move
        for leader in _possible_leaders(state, player, might_hold)
        if phase_of(leader) == state.values["phase"]
        for move in _aimed(state, player, leader)
    ]


def check_invoke(state: State, move: Invoke) -> None:
    player, leader = state.seats[move.seat], move.leader
    if leader.type != LEADER:
        raise IllegalMove(f"{leader.name} is not a leader.", "leader", sample=leader.sample)
    if all(piece.named for piece in player.zones["leader"].pieces):
        if leader not in player.zones["leader"].faces():
            raise IllegalMove(f"{leader.name} is not {player.name}'s leader.", "leader")
    else:
        ensure_listed(state, player.zones["deck"], leader)
        ensure_own(state, player, leader)
    if used := player.values["used"]:
        message = f"{leader.name} acts once a game, and did in round {used}."
        raise IllegalMove(message, "leader-once")
    if phase_of(leader) != state.values["phase"]:
        if phase_of(leader) == OPENING:
            message = f"{leader.name} acts only before a round's first card."
            raise IllegalMove(message, "leader-timing")
        message = f"{leader.name} acts once all of the round's cards are placed."
        raise IllegalMove(message, "leader-timing", Source.RULING)
    if move not in _aimed(state, player, leader):
        aim = _AIMS.get(leader.power or "", "no target").format(leader.name)
        raise IllegalMove(f"{leader.name} takes {aim}.", "target")


def ensure_in_its_place(moved: Character) -> None:
    """Not even a judge makes a leader of a character, or a character of a leader."""
    zone, is_leader = moved.zone, moved.named and moved.card.type == LEADER
    if zone.name == "leader" and not (is_leader and len(zone.pieces) == 1):
        message = "That zone holds one leader, named, and no other card."
        raise IllegalMove(message, "leader", Source.RULING)
    if is_leader and zone.name in ("hand", "holder"):
        message = f"A leader is never in a {zone.name}."
        raise IllegalMove(message, "leader", Source.RULING)


def invoke(state: State, move: Invoke) -> None:
    player, leader = state.seats[move.seat], move.leader
    piece = produce(state, player.zones["leader"], leader)
    if piece.audience != EVERYONE:
        state.show(piece, leader)
        learn_pantheon(state, player, leader)
    state.set(player, used=state.values["turn"])
    state.say(f"{player.name} invokes {leader.name}.")
    if player.id not in (invoked := state.values["invoked"]):
        state.set(state, invoked=(*invoked, player.id))
    _use_power(state, move)
    rescore(state)
    if state.values["phase"] == CLOSING:  # Those who had passed may answer.
        go_on(state, ready_leaders(state, CLOSING, first=player.id + 1))
    elif state.values["phase"] == OPENING:
        ready = ready_leaders(state, OPENING)
        go_on(state, tuple([seat for seat in without(state, player.id) if seat in ready]))


def _use_power(state: State, move: Invoke) -> None:
    leader = move.leader
    if leader.power == "swap":
        state.set(state, swapped=1)
        state.say("In this round attack counts as defense, and defense as attack.")
    elif leader.power == "double" and move.target:
        state.set(move.target, doubled=1)
        state.say(f"The defense of {move.target.card.name} is doubled.")
    elif leader.power == "sacrifice":
        for victim in filter(None, dict.fromkeys((move.sacrifice, move.target))):
            state.move(victim, state.seats[victim.zone.seat].zones["discard"])
            state.say(f"{victim.card.name} is removed.")
    elif leader.manual:
        state.say(f"The players apply the text of {leader.name} themselves.")


def _aimed(state: State, player: Player, leader: MythCard) -> list[Invoke]:
    if leader.power not in _AIMS:
        return [Invoke(player.id, leader)]
    teams = placed(state)
    own, theirs = teams[player.team], teams[1 - player.team]
    if leader.power == "double":
        return [Invoke(player.id, leader, target) for target in own + theirs]
    return [Invoke(player.id, leader, target, price) for price in own for target in theirs]


def _possible_leaders(
    state: State, player: Player, might_hold: Sequence[MythCard]
) -> Iterable[MythCard]:
    throne = player.zones["leader"]
    if state.dice or all(piece.named for piece in throne.pieces):
        return throne.faces()
    names = [LEADERS[pantheon][0] for pantheon in possible_pantheons(state, player)]
    usual = [state.cards.get(name) or state.catalog.find(name) for name in names]
    cards = [*might_hold, *(filter(None, usual) if player.zones["deck"].pool is None else ())]
    return throne.faces(c for c in cards if c.type == LEADER and is_own(state, player, c))
