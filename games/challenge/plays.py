"""Puts cards into a field, and applies their special rules."""

from games.challenge import log
from games.challenge.cards import ACE, FAIRY, JACK, KING, QUEEN, SOLDIER, ChallengeCard
from games.challenge.fields import pile_points, recount_all, recount_field
from games.challenge.legality import drawn_card
from games.challenge.position import (
    Cards,
    Piece,
    Play,
    Player,
    State,
    controller_of,
    field_of,
    first_members,
)
from games.challenge.special_rules import special_rules, with_teams
from games.core.events import EVERYONE
from games.core.hidden import find_or_reveal
from games.core.pieces import Zone


def play_cards(state: State, move: Play) -> None:
    player, cards = state.seats[move.seat], move.cards
    hand, values, piece = player.zones["hand"], player.values, None
    if not state.dice:
        _learn_drawn_card(state, hand, cards)
    for card in cards:
        is_first, piece = piece is None, find_or_reveal(state, hand, card)
        if len(state.seats) > 2:
            piece = _known_copy(piece)
        if len(cards) == 1:
            state.log(log.PLAYS, player.id, piece.mention)
        elif is_first:
            others = tuple([other.name for other in cards[1:]])
            state.log(log.PLAYS_SEVERAL, player.id, piece.mention, None, others)
        state.move(piece, state.seats[player.team].zones["field"])
        if values["suit"]:
            state.set_team(player.team, {"field": values["field"] + card.value})
        else:
            _take_field(state, player, card)
        if card.type != SOLDIER and state.options["special"] == "on":
            _resolve(state, player.team, piece)
    if piece and move.target and cards[-1].type == JACK:
        _capture(state, player, piece, move.target)


def _learn_drawn_card(state: State, hand: Zone[ChallengeCard], cards: Cards) -> None:
    drawn = state.values["drawn"]
    for piece in hand.pieces:
        if piece.id == drawn and not piece.named and (card := drawn_card(state, cards)):
            state.show(piece, card, hand.audience)


def _known_copy(piece: Piece) -> Piece:
    """Return the copy in the hand that everyone has seen, so that the other stays secret."""
    for other in piece.zone.pieces:
        if other.audience == EVERYONE and other.card.name == piece.card.name:
            return other
    return piece


def _take_field(state: State, player: Player, card: ChallengeCard) -> None:
    """Set the suit and controller of a field that had no suit."""
    values = player.values
    controller = player.id if values["controller"] is None else values["controller"]
    score = values["field"] + card.value
    state.set_team(player.team, {"field": score, "suit": card.bit, "controller": controller})
    if card.bit and state.values["opener"] is None:
        state.set(state, {"opener": player.id})


def _resolve(state: State, team: int, piece: Piece) -> None:
    card, values = piece.card, state.values
    if card.type == QUEEN:
        state.set(state, {"queens": with_teams(values["queens"], team)})
    elif card.type == KING:
        state.set(state, {"kings": with_teams(values["kings"], team)})
    elif not card.bit:
        _resolve_joker(state, team, piece)
    elif card.type == ACE and special_rules(state).apply_to(team):
        if state.options["fear_of_the_champion"] == "on":
            _turn_face_down(state, piece)
        else:
            _make_soldiers_flee(state, piece)


def _resolve_joker(state: State, team: int, joker: Piece) -> None:
    rules = special_rules(state).after(joker.card, team)
    state.set(
        state, {"imps": rules.imps, "safe": rules.safe, "dormant": rules.dormant, "soured": True}
    )
    if joker.card.type == FAIRY:
        if rules.imps % 2:
            state.set(joker, {"dormant": 1})
            state.log(log.FAIRY_DORMANT, joker.mention)
    elif rules.imps % 2:
        spared = [safe for safe in rules.safe if not state.seats[safe].values["out"]]
        state.log(log.RULES_STOP_UNLESS_SAFE if spared else log.RULES_STOP, joker.mention)
    else:
        state.log(log.IMPS_CANCEL, joker.mention)
        recount_all(state)


def _exposed(state: State, ace: Piece) -> list[Player]:
    """Return the teams that neither a Fairy nor an Ace of their own shields from this Ace."""
    rules, brave = special_rules(state), state.options["brave_soldiers"] == "on"
    return [
        member
        for member in first_members(state)
        if member.team not in rules.safe
        and not (
            brave
            and rules.apply_to(member.team)
            and any(p.card.type == ACE and p is not ace for p in field_of(state, member.team))
        )
    ]


def _make_soldiers_flee(state: State, ace: Piece) -> None:
    for member in _exposed(state, ace):
        field = member.zones["field"]
        soldiers = [piece for piece in field.pieces if piece.card.type == SOLDIER]
        if soldiers and field is not ace.zone:
            controller = controller_of(state, member)
            for soldier in soldiers:
                state.move(soldier, controller.zones["hand"])
            names = tuple([soldier.card.name for soldier in soldiers])
            state.log(log.SOLDIERS_FLEE, ace.mention, controller.id, None, names)
            recount_field(state, member)


def _turn_face_down(state: State, ace: Piece) -> None:
    fields = [member.zones["field"].pieces for member in _exposed(state, ace)]
    scared = [
        p for field in fields for p in field if p.card.type != ACE and not p.values.get("down")
    ]
    for piece in scared:
        state.set(piece, {"down": 1})
    if scared:
        names = tuple([piece.card.name for piece in scared])
        state.log(log.TURNED_DOWN, ace.mention, None, None, names)
        recount_all(state)


def _capture(state: State, player: Player, jack: Piece, soldier: Piece) -> None:
    loser, gain = state.seats[soldier.zone.seat], pile_points(state, [soldier])
    state.move(soldier, state.seats[player.team].zones["pile"])
    state.set_team(player.team, {"points": player.values["points"] + gain})
    state.log(log.JACK_TAKES, jack.mention, soldier.mention, gain)
    recount_field(state, loser)
