"""Lists, checks and makes placements of characters, including drawing one back."""

from collections.abc import Sequence

from games.core.errors import IllegalMove
from games.core.hidden import ensure_holds, find_or_reveal
from games.core.language.context import stand_in
from games.core.log import MANUAL
from games.core.moves import GameMove
from games.myth import log
from games.myth.board import AS_PRINTED
from games.myth.cards import LEADER, LEADERS, MythCard
from games.myth.position import PLACING, Character, PlaceCard, Player, State
from games.myth.rounds import possible_pantheons, wait_for, waiting_after
from games.myth.scoring import score_placed_card


def legal_placements(
    state: State, player: Player, might_hold: Sequence[MythCard]
) -> list[GameMove]:
    seat, hand = player.id, player.zones["hand"]
    pieces = hand.pieces
    if not state.dice:
        characters = (card for card in might_hold if card.type != LEADER)
        own = [card for card in characters if fits_pantheon(state, player, card)]
        pieces = [stand_in(state, card, hand) for card in hand.faces(own)]
    moves: dict[object, GameMove] = {}  # Copies of a card make one move.
    for piece in pieces:
        card = piece.card
        moves[card.name] = PlaceCard(seat, card)
        if card.program and card.draws_back:
            for back in _may_draw_back(state, player, piece):
                moves[card.name, back.card.name] = PlaceCard(seat, card, back.card)
    return list(moves.values())


def fits_pantheon(state: State, player: Player, card: MythCard) -> bool:
    """Return whether the card may be this player's. If there is a deck list, that decides."""
    listed = player.zones["deck"].pool is not None
    return listed or card.pantheon in possible_pantheons(state, player)


def ensure_fits_pantheon(state: State, player: Player, card: MythCard) -> None:
    if fits_pantheon(state, player, card):
        return
    pantheons = state.values["pantheons"]
    if own := pantheons[player.id]:
        message = f"{card.name} is {card.pantheon}, and {player.name}'s pantheon is {own}."
        raise IllegalMove(message, "faction-mix", sample=card.sample)
    holder = state.seats[pantheons.index(card.pantheon)]
    message = f"{card.name} is {card.pantheon}, and that pantheon is {holder.name}'s."
    raise IllegalMove(message, "same-pantheon", sample=card.sample)


def learn_pantheon(state: State, player: Player, card: MythCard) -> None:
    pantheons, leaders = list(state.values["pantheons"]), list(state.values["leaders"])
    pantheons[player.id] = card.pantheon
    leaders[player.id] = card.name if card.type == LEADER else LEADERS[card.pantheon][0]
    state.set(state, {"pantheons": tuple(pantheons), "leaders": tuple(leaders)})


def check_place(state: State, move: PlaceCard) -> None:
    player, card, back = state.seats[move.seat], move.card, move.drawn_back
    if card.type == LEADER:
        raise IllegalMove(f'{card.name} is a leader: write "invoke {card.name}".', "leader")
    hand = player.zones["hand"]
    ensure_holds(state, hand, card)
    if card not in hand.faces():
        ensure_fits_pantheon(state, player, card)
    if back and back.name not in [
        piece.name for piece in _may_draw_back(state, player, stand_in(state, card, hand))
    ]:
        message = f"{card.name} draws nothing back."
        if card.draws_back:
            wanted = card.language.describe(card.draws_back.who)
            message = f"{card.name} draws back {wanted}, which {back.name} is not."
        raise IllegalMove(message, "draw-back", sample=card.sample)


def place(state: State, move: PlaceCard) -> None:
    seat, card = move.seat, move.card
    player = state.seats[seat]
    zones = player.zones
    piece = find_or_reveal(state, zones["hand"], card)
    state.move(piece, zones["holder"])
    state.log(log.PLACES, seat, piece.mention)
    if not state.values["pantheons"][seat]:
        learn_pantheon(state, player, card)
    if back := move.drawn_back:
        drawn = find_or_reveal(state, zones["discard"], back)
        state.move(drawn, zones["hand"])
        state.log(log.DRAWS_BACK, seat, drawn.mention)
    if card.manual:
        state.log(MANUAL, piece.mention)
    score_placed_card(state, piece)
    if state.values["phase"] == PLACING:
        waiting = state.values["waiting"]
        rest = waiting[1:] if waiting[0] == seat else waiting_after(state, seat)
        if rest and state.seats[rest[0]].zones["hand"].pieces:  # The usual case, kept fast.
            state.set(state, {"waiting": rest})
        else:
            wait_for(state, rest)


def _may_draw_back(state: State, player: Player, held: Character) -> list[Character]:
    wanted, discards = held.card.draws_back, player.zones["discard"].pieces
    if wanted is None or not discards:
        return []
    return wanted.among(AS_PRINTED, state, held, dict.fromkeys(discards, 0))
