"""Effects that move cards between zones."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from games.core.deck_order import shuffle
from games.core.effect_state import LastingChange
from games.core.events import EVERYONE, NOBODY, seat_audience
from games.core.hidden import mark_mixed
from games.core.language import asking, log
from games.core.language import program as g
from games.core.language.asking import Spot, name_all, reveal
from games.core.language.board import DECK, FIELD, HAND, Piece, Player, Zone
from games.core.language.effects.looking import in_chosen_order, stack_in_order
from games.core.language.effects.steps import Acting, Step, cards_in_play, compiles, finish
from games.core.language.moving import die, enter_play, leave_play, move, move_into_play
from games.core.language.phrases import Location, Occurrence, Pick, Ref, Selector, Who
from games.core.language.run import cards_among, players_among, references
from games.core.language.triggers import signal

if TYPE_CHECKING:
    from games.core.language.compiler import Compiler


@compiles(g.Destroy)
def destroy(c: "Compiler", node: g.Destroy) -> Step:
    what = c.who(node.cards)

    def step(run: Acting) -> None:
        cards = cards_in_play(run, what(run))
        cards = [p for p in cards if g.Limit.CANT_BE_DESTROYED not in p.values.get("limits", ())]
        for piece in cards:
            run.state.log(run.board.destroyed, None, piece.mention)
        die(run.board, run.state, cards)
        finish(run, len(cards))

    return step


@compiles(g.Sacrifice)
def sacrifice(c: "Compiler", node: g.Sacrifice) -> Step:
    what = c.who(node.cards)

    def step(run: Acting) -> None:
        cards = cards_in_play(run, what(run))
        for piece in cards:
            run.state.log(log.SACRIFICES, piece.zone.seat, piece.mention)
        die(run.board, run.state, cards, Occurrence.SACRIFICED)
        finish(run, len(cards))

    return step


@compiles(g.Discard)
def discard(c: "Compiler", node: g.Discard) -> Step:
    what, choice = c.who(node.cards, faces=True, verb=asking.DISCARD), c.new_choice()

    def step(run: Acting) -> None:
        board, state = run.board, run.state
        cards = [piece for piece in cards_among(what(run)) if piece.zone.name == HAND]
        name_all(run, choice, cards)
        for piece in cards:
            player = run.controller(piece)
            state.log(log.DISCARDS, player.id, piece.mention)
            move(state, piece, player.zones[board.zones[Location.GRAVEYARD]], [run.frame])
            signal(board, state, Occurrence.DISCARDED, piece)
            signal(board, state, Occurrence.BURIED, piece)
        run.frame.that_card = references(cards)
        finish(run, len(cards))

    return step


def searches(who: Who) -> bool:
    return isinstance(who, Selector) and who.place is Location.DECK and who.pick is not Pick.TOP


def shuffle_searched(run: Acting, players: Sequence[Player], spared: Sequence[Piece] = ()) -> None:
    for player in players:
        for piece in list(player.zones[DECK].pieces):
            if piece not in spared:
                run.state.shuffle_into(piece, player.zones[DECK])


@compiles(g.MoveCards)
def move_cards(c: "Compiler", node: g.MoveCards) -> Step:
    faces = node.revealed or node.to not in (Location.HAND, Location.DECK)
    what, choice, order = c.who(node.cards, faces=faces), c.new_choice(), Spot(c.new_choice())
    whose = None if node.whose is None else c.unbound(node.whose)
    searched = None
    if isinstance(node.cards, Selector) and searches(node.cards):
        of = node.cards.whose
        searched = c.unbound(Ref.THAT_PLAYER if isinstance(of, Selector) else of)

    def step(run: Acting) -> None:
        state, frame = run.state, run.frame
        cards = cards_among(what(run))
        takers = players_among(whose(run))[:1] if whose else []
        if faces:
            name_all(run, choice, cards)
        if node.to is Location.DECK and node.position == "top" and not node.random_order:
            cards = in_chosen_order(run, order, cards)
        if whose and not takers:
            cards = []
        decks = {run.controller(piece) for piece in cards if piece.zone.name == DECK}
        if searched:
            shuffle_searched(run, players_among(searched(run)), spared=cards)
        if node.revealed and cards:
            reveal(run, cards)
            state.log(log.REVEALS, frame.seat, details=tuple(piece.name for piece in cards))
        moved = references(cards)
        frame.the_rest = tuple(each for each in frame.the_rest if each not in moved)
        owners = [(takers or [state.seats[piece.owner]])[0] for piece in cards]
        zones = [owner.zones[run.board.zones[node.to]] for owner in owners]
        count = (
            _to_play(run, node, cards, zones)
            if node.to is Location.PLAY
            else _away(run, node, cards, zones)
        )
        if searched:
            stuck = [p for p in cards if node.to is Location.PLAY and p.zone.name == DECK]
            for piece in stuck:
                state.shuffle_into(piece, piece.zone)
        for player in state.seats:
            if player in decks and player.zones[DECK].count == 0:
                run.board.deck_shrank(state, player, False)
        finish(run, count)

    return step


def _to_play(run: Acting, node: g.MoveCards, cards: Sequence[Piece], zones: Sequence[Zone]) -> int:
    board, state, entered = run.board, run.state, []
    for piece, zone in zip(cards, zones, strict=True):
        player = state.seats[zone.seat]
        if piece.zone.name == FIELD or board.is_out(player):
            continue
        if board.room(player, piece.card) < 1:
            state.log(log.NO_ROOM, player.id, _as_seen(piece, unseen="a card"))
            continue
        move_into_play(state, piece, zone, [run.frame])
        state.log(log.ENTERS, player.id, piece.mention)
        enter_play(board, state, piece, node.exhausted)
        entered.append(piece)
    run.frame.that = references(entered)
    return len(entered)


def _away(run: Acting, node: g.MoveCards, cards: Sequence[Piece], zones: Sequence[Zone]) -> int:
    board, state, frame = run.board, run.state, run.frame
    pairs = list(zip(cards, zones, strict=True))
    leaving = [(piece, zone) for piece, zone in pairs if piece.zone.name == FIELD]
    for piece, zone in pairs:
        _log_move(run, node, piece, zone)
        if piece.zone.name != FIELD and piece.zone is not zone:
            move(state, piece, zone, [frame])
            if node.to is Location.GRAVEYARD:
                signal(board, state, Occurrence.BURIED, piece)
    if leaving and node.to is Location.GRAVEYARD:
        die(board, state, [piece for piece, _ in leaving])
    elif leaving:
        leave_play(board, state, *zip(*leaving, strict=True))
    arrived = [piece for piece, zone in pairs if piece.zone is zone]
    if node.to is Location.DECK:
        _settle_in_deck(run, node, arrived)
    elif node.to is Location.EXILE and run.card.code.recalls_taken:
        for piece in arrived:
            state.set_changes(piece, [LastingChange("taken", amount=frame.this.id)])
    elif node.to is Location.HAND and leaving:
        frame.that_card = references(arrived)
    return len(pairs)


def _settle_in_deck(run: Acting, node: g.MoveCards, cards: list[Piece]) -> None:
    state = run.state
    for piece in cards:
        if piece.origin is not piece.zone:
            mark_mixed(state, run.controller(piece))
    if node.position == "shuffled":
        for deck in dict.fromkeys(piece.zone for piece in cards):
            shuffle(state, deck)
    elif node.random_order and len(cards) > 1 and not state.dice:
        # Nobody knows their order, and that is all that the engine could have kept.
        for piece in cards:
            state.shuffle_into(piece, piece.zone)
    else:
        knows = NOBODY if node.random_order else seat_audience(run.frame.seat)
        if node.random_order:
            cards = [cards.pop(state.roll(n) if n > 1 else 0) for n in range(len(cards), 0, -1)]
        stack_in_order(run, cards, knows, on_top=node.position == "top")


def _as_seen(
    piece: Piece, zone: Zone | None = None, unseen: str = "A card"
) -> tuple[int, str] | str:
    public = EVERYONE in (piece.audience, zone.audience if zone else NOBODY)
    return piece.mention if public and piece.named else unseen


def _log_move(run: Acting, node: g.MoveCards, piece: Piece, zone: Zone) -> None:
    state, what = run.state, _as_seen(piece, zone)
    if (piece.original or piece.card).token:
        state.log(log.VANISHES, None, what)
    elif node.to is Location.EXILE:
        state.log(log.ANNIHILATED, None, what)
    elif node.to is Location.DECK and node.position != "shuffled":
        state.log(log.STACKED, zone.seat, what, None, (node.position,))
    else:
        state.log(log.MOVES_TO, zone.seat, what, None, (zone.name,))
