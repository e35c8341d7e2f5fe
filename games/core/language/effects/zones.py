"""Effects that move cards between zones."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from games.core.deck_order import shuffle
from games.core.effect_state import LastingChange
from games.core.events import EVERYONE, NOBODY, seat_audience
from games.core.hidden import mark_mixed
from games.core.language import log, questions
from games.core.language import program as g
from games.core.language.board import DECK, FIELD, HAND, Piece, Zone
from games.core.language.context import cards_among, players_among, references
from games.core.language.effects.look import in_chosen_order, stack_in_order
from games.core.language.effects.steps import (
    EffectRun,
    Step,
    cards_in_play,
    compiles,
    record_result,
)
from games.core.language.movement import die, enter_play, leave_play, move, move_into_play
from games.core.language.phrases import Location, Occurrence, PickMode, Ref, Selector, Who
from games.core.language.questions import AnswerSlot, require_names, reveal
from games.core.language.triggers import fire

if TYPE_CHECKING:
    from games.core.language.compiler import Compiler


@compiles(g.Destroy)
def destroy(c: "Compiler", node: g.Destroy) -> Step:
    what = c.who(node.cards)

    def step(run: EffectRun) -> None:
        cards = cards_in_play(run, what(run))
        immune = g.Restriction.CANT_BE_DESTROYED
        cards = [piece for piece in cards if immune not in piece.values.get("limits", ())]
        for piece in cards:
            run.state.log(run.board.destroyed, None, piece.mention)
        die(run.board, run.state, cards)
        record_result(run, len(cards))

    return step


@compiles(g.Sacrifice)
def sacrifice(c: "Compiler", node: g.Sacrifice) -> Step:
    what = c.who(node.cards)

    def step(run: EffectRun) -> None:
        cards = cards_in_play(run, what(run))
        for piece in cards:
            run.state.log(log.SACRIFICES, piece.zone.seat, piece.mention)
        die(run.board, run.state, cards, Occurrence.SACRIFICED)
        record_result(run, len(cards))

    return step


@compiles(g.Discard)
def discard(c: "Compiler", node: g.Discard) -> Step:
    what, choice = c.who(node.cards, faces=True, verb=questions.DISCARD), c.new_choice()

    def step(run: EffectRun) -> None:
        board, state = run.board, run.state
        cards = [piece for piece in cards_among(what(run)) if piece.zone.name == HAND]
        require_names(run, choice, cards)
        for piece in cards:
            player = run.controller(piece)
            state.log(log.DISCARDS, player.id, piece.mention)
            move(state, piece, player.zones[board.zones[Location.GRAVEYARD]], [run.frame])
            fire(board, state, Occurrence.DISCARDED, piece)
            fire(board, state, Occurrence.BURIED, piece)
        run.frame.that_card = references(cards)
        record_result(run, len(cards))

    return step


def searches(who: Who) -> bool:
    return isinstance(who, Selector) and who.place is Location.DECK and who.pick is not PickMode.TOP


@compiles(g.MoveCards)
def move_cards(c: "Compiler", node: g.MoveCards) -> Step:
    faces = node.revealed or node.to not in (Location.HAND, Location.DECK)
    what, choice, order = c.who(node.cards, faces=faces), c.new_choice(), AnswerSlot(c.new_choice())
    whose = None if node.whose is None else c.unbound(node.whose)
    searched = None
    if isinstance(node.cards, Selector) and searches(node.cards):
        of = node.cards.whose
        searched = c.unbound(Ref.THAT_PLAYER if isinstance(of, Selector) else of)

    def step(run: EffectRun) -> None:
        state, frame = run.state, run.frame
        cards = cards_among(what(run))
        takers = players_among(whose(run))[:1] if whose else []
        if faces:
            require_names(run, choice, cards)
        if node.to is Location.DECK and node.position == "top" and not node.random_order:
            cards = in_chosen_order(run, order, cards)
        if whose and not takers:
            cards = []
        decks = {run.controller(piece) for piece in cards if piece.zone.name == DECK}
        for player in players_among(searched(run)) if searched else ():
            shuffle(state, player.zones[DECK], spared=cards)
        if node.revealed and cards:
            reveal(run, cards)
            state.log(log.REVEALS, frame.seat, details=tuple(piece.name for piece in cards))
        moved = references(cards)
        frame.the_rest = tuple(each for each in frame.the_rest if each not in moved)
        owners = [(takers or [state.seats[piece.owner]])[0] for piece in cards]
        zones = [owner.zones[run.board.zones[node.to]] for owner in owners]
        move_all = _move_to_play if node.to is Location.PLAY else _move_elsewhere
        count = move_all(run, node, cards, zones)
        if searched:
            stuck = [p for p in cards if node.to is Location.PLAY and p.zone.name == DECK]
            for piece in stuck:
                state.shuffle_into(piece, piece.zone)
        for player in state.seats:
            if player in decks and player.zones[DECK].count == 0:
                run.board.on_deck_empty(state, player, False)
        record_result(run, count)

    return step


def _move_to_play(
    run: EffectRun, node: g.MoveCards, cards: Sequence[Piece], zones: Sequence[Zone]
) -> int:
    board, state, entered = run.board, run.state, []
    for piece, zone in zip(cards, zones, strict=True):
        player = state.seats[zone.seat]
        if piece.zone.name == FIELD or board.is_out(player):
            continue
        if board.room(player, piece.card) < 1:
            state.log(log.NO_ROOM, player.id, _public_mention(piece, unseen="a card"))
            continue
        move_into_play(state, piece, zone, [run.frame])
        state.log(log.ENTERS, player.id, piece.mention)
        enter_play(board, state, piece, node.exhausted)
        entered.append(piece)
    run.frame.that = references(entered)
    return len(entered)


def _move_elsewhere(
    run: EffectRun, node: g.MoveCards, cards: Sequence[Piece], zones: Sequence[Zone]
) -> int:
    board, state, frame = run.board, run.state, run.frame
    pairs = list(zip(cards, zones, strict=True))
    leaving = [(piece, zone) for piece, zone in pairs if piece.zone.name == FIELD]
    for piece, zone in pairs:
        _log_move(run, node, piece, zone)
        if piece.zone.name != FIELD and piece.zone is not zone:
            move(state, piece, zone, [frame])
            if node.to is Location.GRAVEYARD:
                fire(board, state, Occurrence.BURIED, piece)
    if leaving and node.to is Location.GRAVEYARD:
        die(board, state, [piece for piece, _ in leaving])
    elif leaving:
        leave_play(board, state, *zip(*leaving, strict=True))
    arrived = [piece for piece, zone in pairs if piece.zone is zone]
    if node.to is Location.DECK:
        _place_in_deck(run, node, arrived)
    elif node.to is Location.EXILE and run.card.code.recalls_taken:
        for piece in arrived:
            state.set_changes(piece, [LastingChange("taken", amount=frame.this.id)])
    elif node.to is Location.HAND and leaving:
        frame.that_card = references(arrived)
    return len(pairs)


def _place_in_deck(run: EffectRun, node: g.MoveCards, cards: list[Piece]) -> None:
    state = run.state
    for piece in cards:
        if piece.origin is not piece.zone:
            mark_mixed(state, run.controller(piece))
    if node.position == "shuffled":
        for deck in dict.fromkeys(piece.zone for piece in cards):
            shuffle(state, deck)
    elif node.random_order and len(cards) > 1 and not state.dice:
        # Nobody knows their order, so the engine treats them as shuffled.
        for piece in cards:
            state.shuffle_into(piece, piece.zone)
    else:
        knows = NOBODY if node.random_order else seat_audience(run.frame.seat)
        if node.random_order:
            cards = [cards.pop(state.roll(n) if n > 1 else 0) for n in range(len(cards), 0, -1)]
        stack_in_order(run, cards, knows, on_top=node.position == "top")


def _public_mention(
    piece: Piece, zone: Zone | None = None, unseen: str = "A card"
) -> tuple[int, str] | str:
    public = EVERYONE in (piece.audience, zone.audience if zone else NOBODY)
    return piece.mention if public and piece.named else unseen


def _log_move(run: EffectRun, node: g.MoveCards, piece: Piece, zone: Zone) -> None:
    state, what = run.state, _public_mention(piece, zone)
    if (piece.original or piece.card).token:
        state.log(log.VANISHES, None, what)
    elif node.to is Location.EXILE:
        state.log(log.ANNIHILATED, None, what)
    elif node.to is Location.DECK and node.position != "shuffled":
        state.log(log.STACKED, zone.seat, what, None, (node.position,))
    else:
        state.log(log.MOVES_TO, zone.seat, what, None, (zone.name,))
