"""Effects that create tokens and copies, or that transform cards."""

from collections.abc import Callable, Sequence
from hashlib import blake2b
from typing import TYPE_CHECKING, Any, NamedTuple

from msgspec.structs import replace

from games.core.deck_order import shuffle
from games.core.effect_state import LastingChange, Question
from games.core.events import EVERYONE
from games.core.hidden import mark_mixed
from games.core.language import log, questions
from games.core.language import program as g
from games.core.language.board import DECK, FIELD, HAND, Piece, Player
from games.core.language.context import cards_among, players_among, references, stand_in
from games.core.language.effects.steps import (
    EffectRun,
    Step,
    cards_in_play,
    compiles,
    record_result,
)
from games.core.language.effects.zones import searches
from games.core.language.movement import MAX_PIECES, enter_play, set_up_in_play
from games.core.language.phrases import ANY_NUMBER, Location, PickMode, Selector
from games.core.language.questions import AnswerNeeded, AnswerSlot, require_names
from games.core.language.selectors import Selection
from games.core.language.stats import refresh_stats
from games.core.references import known_card

if TYPE_CHECKING:
    from games.core.language.compiler import Compiler

_OUTSIDE = (Location.DIED, Location.DIED_THIS_TURN, Location.COLLECTION)


class _NewCard(NamedTuple):
    """A card that an effect is about to create."""

    card: Any
    changes: tuple[LastingChange, ...] = ()
    #: Everyone knows which card it is.
    public: bool = True


_NewCards = Callable[[EffectRun], Sequence[_NewCard]]


def _blueprint(c: "Compiler", node: g.Blueprint) -> _NewCards:
    if isinstance(node, g.TokenSpec):
        return lambda run: [_NewCard(run.board.token(node))]
    if isinstance(node, g.CardNamed):
        return lambda run: _named(run, node.name)
    who = node.who
    if isinstance(who, Selector) and who.place in _OUTSIDE:
        selection = c.selection(who)
        public = who.place is not Location.COLLECTION
        return lambda run: [_NewCard(c, (), public) for c in _cards_outside_game(run, selection)]
    originals, choice = c.who(who, faces=True, past=True), c.new_choice()

    def copies(run: EffectRun) -> list[_NewCard]:
        cards = cards_among(originals(run))
        require_names(run, choice, cards)
        return [_copy_of(run, piece) for piece in cards]

    return copies


def _named(run: EffectRun, name: str) -> list[_NewCard]:
    card = known_card(run.state, name)
    return [_NewCard(card)] if card else []


def _copy_of(run: EffectRun, piece: Piece) -> _NewCard:
    changes = piece.changes if run.in_play(piece) else ()
    kept = tuple(change for change in changes if change.kind != "control")
    return _NewCard(piece.card, kept, piece.audience == EVERYONE)


def _cards_outside_game(run: EffectRun, selection: Selection) -> list[Any]:
    """Return picks that are not pieces: cards that have died, or cards from the whole hall."""
    state, frame, selector = run.state, run.frame, selection.selector
    slot, count = AnswerSlot(selection.choice), min(ANY_NUMBER, selection.count(run))
    if selector.place is Location.COLLECTION:
        while len((decision := slot.read(frame)).picks) < count and not decision.closed:
            _pick_from_the_hall(run, selection, slot)
        return [state.cards[str(key)] for key in slot.read(frame).picks]
    dead = cards_among(selection.fitting(run, players_among(selection.whose(run))))
    keys = [piece.card.key for piece in dead]
    if selector.pick is PickMode.ALL or len(keys) <= count:
        return [piece.card for piece in dead]
    while len(picks := slot.read(frame).picks) < count:
        left = list(keys)
        for key in picks:
            left.remove(str(key))
        at_random = selector.pick is PickMode.RANDOM
        if len(set(left)) > 1 and not (at_random and state.dice):
            cards = [state.cards[key] for key in dict.fromkeys(left)]
            raise AnswerNeeded(run, slot, _question(run, selector, unseen=False), outsiders=cards)
        slot.add(frame, left[state.roll(len(left)) if state.dice else 0])
    return [state.cards[str(key)] for key in picks]


def _question(run: EffectRun, selector: Selector, unseen: bool) -> Question:
    what = f"{run.board.language.describe(selector)} for {run.card.name}"
    if selector.pick is PickMode.RANDOM:
        return Question(run.frame.seat, questions.ROLL, f"pick at random {what}", unseen)
    return Question(run.frame.seat, questions.CHOOSE, f"choose {what}", unseen)


def _pick_from_the_hall(run: EffectRun, selection: Selection, slot: AnswerSlot) -> None:
    """Pick a random card of the hall. Real cards pick real cards, and samples pick samples."""
    state, hand = run.state, run.player.zones[HAND]

    def fits(card: Any) -> bool:
        usable = not (card.manual or card.token) and card.sample == run.card.sample
        return usable and selection.has_traits(run, stand_in(state, card, hand))

    if not state.dice:
        question = _question(run, selection.selector, unseen=True)
        words = {questions.DONE: "There is none"}
        raise AnswerNeeded(run, slot, question, words=words, takes_outsider=fits)
    cards = {card.key: card for card in state.catalog.all()} | state.cards
    # The lowest hash wins, so the same card also wins among the few cards that a record holds.
    salt = str(state.roll(1 << 30))
    ranked = {blake2b(f"{salt}{key}".encode()).digest(): c for key, c in cards.items() if fits(c)}
    if not ranked:
        slot.add(run.frame, closed=True)
        return
    card = ranked[min(ranked)]
    if card.key not in state.cards:
        state.define(card)
    slot.add(run.frame, card.key)


@compiles(g.Create)
def create(c: "Compiler", node: g.Create) -> Step:
    whose, models, count = c.who(node.whose), _blueprint(c, node.what), c.amount(node.count)
    puts_back = isinstance(node.what, g.CopyOf) and searches(node.what.who)

    def step(run: EffectRun) -> None:
        state, frame = run.state, run.frame
        players, times = players_among(whose(run)), min(ANY_NUMBER, count(run))
        wanted, made = list(models(run)), []
        if isinstance(node.what, g.CardNamed) and not wanted:
            state.log(log.UNKNOWN_CARD, None, node.what.name)
        for piece in cards_among(run.things(frame.that_card)) if puts_back else ():
            state.shuffle_into(piece, piece.zone)
        for player in players:
            for model in wanted * times:
                if len(state.pieces) < MAX_PIECES and (new := _make(run, node, model, player)):
                    made.append(new)
        if node.to is Location.PLAY:
            frame.that = references(made)
        else:
            frame.that_card = references(made)
        record_result(run, len(made))

    return step


def _make(run: EffectRun, node: g.Create, model: _NewCard, player: Player) -> Piece | None:
    board, state, card = run.board, run.state, model.card
    if node.to is Location.PLAY:
        if board.room(player, card) < 1:
            state.log(log.NO_ROOM, player.id, card.name if model.public else "a card")
            return None
        piece = state.create(card, player.zones[FIELD])
        if model.changes:
            state.set_changes(piece, model.changes)
            state.index = None
        state.log(log.ENTERS, player.id, piece.mention)
        enter_play(board, state, piece, node.exhausted)
        return piece
    if card.token:
        return None
    piece, public = state.create(card, player.zones[HAND]), model.public or not state.dice
    place = board.zones[node.to]
    state.log(log.GETS_CARD, player.id, piece.mention if public else "a card", None, (place,))
    if public:
        state.show(piece, card)
    if node.to is Location.DECK:
        state.move(piece, player.zones[DECK])
        mark_mixed(state, player)
        shuffle(state, player.zones[DECK])
    return piece


@compiles(g.Transform)
def transform(c: "Compiler", node: g.Transform) -> Step:
    what, models = c.who(node.cards), _blueprint(c, node.into)

    def step(run: EffectRun) -> None:
        board, state = run.board, run.state
        cards = cards_in_play(run, what(run))
        into = list(models(run))[:1] if cards else []
        for piece, model in ((piece, model) for piece in cards for model in into):
            card = model.card
            if isinstance(node.into, g.TokenSpec) and not node.into.name:
                card = board.token(replace(node.into, name=piece.name))
            if card.type != piece.card.type:
                continue
            state.log(log.TRANSFORMED, piece.mention, card.name)
            loans = [change for change in piece.changes if change.kind == "control"]
            board.on_leave(state, piece)
            before = dict(piece.values)
            state.transform(piece, card)
            if changes := (*loans, *model.changes):
                state.set_changes(piece, changes)
            state.index = None
            set_up_in_play(board, state, piece)
            board.on_transformed(state, piece, before)
        refresh_stats(board, state)
        run.frame.that, run.frame.did = references(cards), bool(into)

    return step
