"""Putting cards into a field, and what each then does."""

from games.challenge.cards import ACE, FAIRY, JACK, KING, QUEEN, SOLDIER, ChallengeCard
from games.challenge.fields import recount, review, worth
from games.challenge.law import law_of
from games.challenge.legality import drawn_card
from games.challenge.position import (
    NO_CONTROLLER,
    Piece,
    Play,
    Player,
    Run,
    State,
    captains,
    field_of,
)
from games.core.events import EVERYONE
from games.core.hidden import produce
from games.core.pieces import Zone

_ROYALS = {QUEEN: "queens", KING: "kings"}


def play(state: State, move: Play) -> None:
    player, cards = state.seats[move.seat], move.cards
    hand, values = player.zones["hand"], player.values
    if not state.dice:
        _learn_drawn_card(state, hand, cards)
    names = cards[0].name if len(cards) == 1 else " and ".join([card.name for card in cards])
    state.say(f"{player.name} plays {names}.")
    for card in cards:
        piece = produce(state, hand, card)
        if len(state.seats) > 2:
            piece = _seen_twin(piece)
        state.move(piece, state.seats[player.team].zones["field"])
        if values["suit"]:
            state.set_team(player.team, field=values["field"] + card.value)
        else:
            _take_field(state, player, card)
        if card.type != SOLDIER and state.options["special"] == "on":
            _resolve(state, player, piece)
    if move.target and cards[-1].type == JACK:
        _capture(state, player, move.target)


def _learn_drawn_card(state: State, hand: Zone[ChallengeCard], cards: Run) -> None:
    piece = state.pieces.get(state.values["drawn"])
    if piece and piece.zone is hand and not piece.named and (card := drawn_card(state, cards)):
        state.show(piece, card, hand.audience)


def _seen_twin(piece: Piece) -> Piece:
    """Of two copies in a hand, the one that all have seen, so that the other stays a secret."""
    for other in piece.zone.pieces:
        if other.audience == EVERYONE and other.card.name == piece.card.name:
            return other
    return piece


def _take_field(state: State, player: Player, card: ChallengeCard) -> None:
    """A card has come to a field that had no suit."""
    values = player.values
    controller = player.id if values["controller"] == NO_CONTROLLER else values["controller"]
    score = values["field"] + card.value
    state.set_team(player.team, field=score, suit=card.bit, controller=controller)
    if card.bit and state.values["opener"] is None:
        state.set(state, opener=player.id)


def _resolve(state: State, player: Player, piece: Piece) -> None:
    card, team = piece.card, player.team
    if key := _ROYALS.get(card.type):
        if team not in (teams := state.values[key]):
            state.set(state, **{key: tuple(sorted((*teams, team)))})
    elif not card.bit:
        _joker(state, player, card, piece)
    elif card.type == ACE and law_of(state).empowers(team):
        if state.options["fear_of_the_champion"] == "on":
            _frighten(state, piece)
        else:
            _rout(state, piece)


def _joker(state: State, player: Player, card: ChallengeCard, piece: Piece) -> None:
    law = law_of(state).after(card, player.team)
    state.set(state, imps=law.imps, safe=law.safe, dormant=law.dormant, soured=True)
    if card.type == FAIRY:
        if law.imps % 2:
            state.set(piece, dormant=1)
            state.say("The Fairy does nothing while the Imp is in force.")
    elif law.imps % 2:
        spared = ", except in a field that was safe before" if law.safe else ""
        state.say(f"The special rules stop{spared}.")
    else:
        state.say("The Imps cancel each other.")
        review(state)


def _exposed(state: State, ace: Piece) -> list[Player]:
    """The teams that neither a Fairy nor an Ace of their own shields from this Ace."""
    law, brave = law_of(state), state.options["brave_soldiers"] == "on"
    return [
        captain
        for captain in captains(state)
        if captain.team not in law.safe
        and not (
            brave
            and law.empowers(captain.team)
            and any(p.card.type == ACE and p is not ace for p in field_of(state, captain.team))
        )
    ]


def _rout(state: State, ace: Piece) -> None:
    for captain in _exposed(state, ace):
        field = captain.zones["field"]
        soldiers = [piece for piece in field.pieces if piece.card.type == SOLDIER]
        if soldiers and field is not ace.zone:
            controller = state.seats[captain.values["controller"]]
            for soldier in soldiers:
                state.move(soldier, controller.zones["hand"])
            names = ", ".join([soldier.card.name for soldier in soldiers])
            state.say(f"Soldiers flee to {controller.name}'s hand: {names}.")
            recount(state, captain)


def _frighten(state: State, ace: Piece) -> None:
    fields = [captain.zones["field"].pieces for captain in _exposed(state, ace)]
    scared = [
        p for field in fields for p in field if p.card.type != ACE and not p.values.get("down")
    ]
    for piece in scared:
        state.set(piece, down=1)
    if scared:
        state.say(f"Turned face down: {', '.join(piece.card.name for piece in scared)}.")
        review(state)


def _capture(state: State, player: Player, soldier: Piece) -> None:
    loser = state.seats[soldier.zone.seat]
    state.move(soldier, state.seats[player.team].zones["pile"])
    state.set_team(player.team, points=player.values["points"] + worth(state, [soldier]))
    state.say(f"The Jack takes {soldier.card.name}.")
    recount(state, loser)
