"""Effects that look at cards, and that put a deck in order."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from games.core.deck_order import shuffle, top_cards
from games.core.events import EVERYONE, seat_audience
from games.core.language import log, questions
from games.core.language import program as g
from games.core.language.board import DECK, Piece
from games.core.language.context import cards_among, players_among, references
from games.core.language.effects.steps import EffectRun, Step, compiles
from games.core.language.phrases import ANY_NUMBER
from games.core.language.questions import (
    AnswerSlot,
    Candidates,
    PickRequest,
    pick,
    require_names,
    reveal,
)

if TYPE_CHECKING:
    from games.core.language.compiler import Compiler


@compiles(g.Look)
def look(c: "Compiler", node: g.Look) -> Step:
    what = c.who(node.cards)

    def step(run: EffectRun) -> None:
        _show(run, cards_among(what(run)), node.revealed)

    return step


def _show(run: EffectRun, cards: Sequence[Piece], to_all: bool) -> None:
    """Show cards. At a physical table nobody enters them until the rules need to know one."""
    state, frame = run.state, run.frame
    frame.the_rest = frame.that_card = references(cards)
    frame.did = bool(cards)
    names = tuple(piece.name for piece in cards)
    if not cards:
        return
    reveal(run, cards, EVERYONE if to_all else seat_audience(frame.seat))
    if to_all and all(names):
        state.log(log.REVEALS, cards[0].zone.seat, details=names)
        return
    state.log(log.LOOKS, frame.seat, None, len(cards))
    if state.dice:
        state.log(log.SEES, frame.seat, None, None, names, seat_audience(frame.seat))


@compiles(g.RevealUntil)
def reveal_until(c: "Compiler", node: g.RevealUntil) -> Step:
    fits, choice = c.selection(node.like).has_traits, c.new_choice()

    def step(run: EffectRun) -> None:
        cards: list[Piece] = []
        for count in range(1, ANY_NUMBER):
            cards = top_cards(run.state, run.player.zones[DECK], count)
            require_names(run, choice, cards)
            if len(cards) < count or fits(run, cards[-1]):
                break
        found = [piece for piece in cards[-1:] if fits(run, piece)]
        _show(run, cards, to_all=True)
        run.frame.that_card = references(found)
        run.frame.the_rest = references([piece for piece in cards if piece not in found])

    return step


@compiles(g.Scry)
def scry(c: "Compiler", node: g.Scry) -> Step:
    amount = c.amount(node.amount)
    under, order = AnswerSlot(c.new_choice()), AnswerSlot(c.new_choice())

    def arrange(run: EffectRun) -> None:
        cards, seat = cards_among(run.things(run.frame.the_rest)), run.frame.seat
        if not any(piece.named for piece in cards):
            return  # One unseen card is as good as another.
        words = "choose a card to put on the bottom of the deck"
        wanted = PickRequest(run.player, questions.CHOOSE, lambda: words, len(cards), optional=True)
        bottom = cards_among(pick(run, under, _pool_of(cards), wanted))
        top = in_chosen_order(run, order, [piece for piece in cards if piece not in bottom])
        for piece in cards if run.state.dice and len(cards) > 1 else ():
            run.state.show(piece, piece.card, seat_audience(seat))
        stack_in_order(run, top, seat_audience(seat), on_top=True)
        stack_in_order(run, bottom, seat_audience(seat), on_top=False)
        if bottom:
            run.state.log(log.PUTS_UNDER, seat, None, len(bottom))

    then = c.add_step(arrange)

    def step(run: EffectRun) -> None:
        cards = top_cards(run.state, run.player.zones[DECK], min(ANY_NUMBER, amount(run)))
        _show(run, cards, to_all=False)
        run.frame.steps += (then,)

    return step


@compiles(g.ShuffleDeck)
def shuffle_decks(c: "Compiler", node: g.ShuffleDeck) -> Step:
    who = c.who(node.who)

    def step(run: EffectRun) -> None:
        for player in players_among(who(run)):
            shuffle(run.state, player.zones[DECK])
            run.state.log(log.SHUFFLES, player.id)

    return step


def stack_in_order(run: EffectRun, cards: Sequence[Piece], knows: int, *, on_top: bool) -> None:
    """Stack cards, the first highest. In a dealt game, only the audience `knows` sees the order."""
    state = run.state
    for piece in reversed(cards) if on_top else cards:
        state.stack(piece, on_top)
        if state.dice and len(cards) > 1 and piece.audience & ~knows:
            state.show(piece, piece.card, piece.audience & knows)


def in_chosen_order(run: EffectRun, slot: AnswerSlot, cards: list[Piece]) -> list[Piece]:
    seat = seat_audience(run.frame.seat)
    seen = all(piece.audience & seat or not run.state.dice for piece in cards)
    if len(cards) < 2 or len({piece.owner for piece in cards}) > 1 or not seen:
        return cards
    wanted = PickRequest(run.player, questions.CHOOSE, lambda: "choose the card that goes highest")
    first = cards_among(pick(run, slot, _pool_of(cards), wanted._replace(how_many=len(cards) - 1)))
    return [*first, *(piece for piece in cards if piece not in first)]


def _pool_of(cards: Sequence[Piece]) -> Candidates:
    hidden = any(piece.zone.audience != EVERYONE for piece in cards)
    unnamed = [piece for piece in cards if not piece.named]
    return Candidates([piece for piece in cards if piece.named], unnamed, hidden=hidden)
