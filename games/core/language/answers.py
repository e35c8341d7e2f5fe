"""The moves that answer a card's question: `choose`, `discard`, `roll` and `show`."""

from collections.abc import Sequence
from typing import Any, TypeAlias

from files.names import normalize_name
from games.core import pieces
from games.core.cards import CardData
from games.core.effect_state import Question, Reference
from games.core.errors import IllegalMove, MoveRefusal, RuleSource, UnreadableMove
from games.core.events import NOBODY
from games.core.hidden import ensure_a_legal_deck_holds, ensure_listed
from games.core.language import log
from games.core.language.board import BoardActions, CardOrPlayer, Piece, State, Zone
from games.core.language.context import cards_among
from games.core.language.questions import CHOOSE, DONE, ROLL, UNSEEN, AnswerNeeded
from games.core.language.resolution import pending_ask
from games.core.language.stats import in_play
from games.core.language.triggers import pending_work
from games.core.moves import Answer, GameMove
from games.core.notation import MoveLine
from games.core.references import find_card, find_targets

#: An answer: a player, a public card in the game, a hidden card given by its name, or a word.
AnswerOption: TypeAlias = CardOrPlayer | CardData | str


def current_question(state: State) -> Question | None:
    return state.paused.question if state.paused else None


def legal_answers(
    board: BoardActions, state: State, seat: int, might_hold: Sequence[Any]
) -> list[GameMove]:
    question = current_question(state)
    if not (question and question.seat == seat and (ask := pending_ask(board, state))):
        return []
    options = _known_options(ask)
    if question.takes_unseen:
        names = {option.name for option in options if isinstance(option, CardData)}
        options += [c for c in might_hold if c.name not in names and _might_be(ask, c)]
    moves: list[GameMove] = [Answer(seat, question.verb, option) for option in options]
    return moves + [Answer(seat, question.verb, word) for word in ask.words]


def default_answer(board: BoardActions, state: State) -> Answer | None:
    """Return the answer that applies if nobody speaks, such as declining a "may"."""
    ask = pending_ask(board, state)
    if ask is None or ask.default is None:
        return None
    return Answer(ask.question.seat, ask.question.verb, ask.default)


def _known_options(ask: AnswerNeeded) -> list[AnswerOption]:
    pool = ask.pool
    if not pool.hidden:
        return [*pool.known, *ask.outsiders]
    cards = [piece.card for piece in cards_among(pool.known)]
    cards += [card for _, card in pool.listed(ask.run)]
    by_name = {card.name: card for card in cards}
    return [by_name[name] for name in sorted(by_name)]


def _might_be(ask: AnswerNeeded, card: Any) -> bool:
    try:
        return bool(ask.takes_outsider(card) if ask.takes_outsider else _hiding_place(ask, card))
    except IllegalMove:
        return False


def _hiding_place(ask: AnswerNeeded, card: Any) -> Piece | Zone | None:
    """At a physical table, return the unnamed piece or the deck that may hold this card."""
    pool, state = ask.pool, ask.run.state
    places: list[Piece | Zone] = [*pool.unnamed, *pool.decks]
    for place in places if ask.question.takes_unseen else ():
        zone = place.zone if isinstance(place, pieces.Piece) else place
        deck = place.origin if isinstance(place, pieces.Piece) else place
        if pool.fits is None or pool.fits(card, zone):
            ensure_listed(state, deck, card)
            ensure_a_legal_deck_holds(ask.run.board.deck_rules, state, deck, card)
            return place
    return None


def read_answer(board: BoardActions, state: State, line: MoveLine) -> list[GameMove]:
    """Return the answers that a line may mean. `choose` can replace any of the four verbs."""
    if bool(line.subject) == bool(line.target):
        raise UnreadableMove(f'Name one card, player or answer: "{line.verb} NAME".')
    text, ask = line.subject or line.target, pending_ask(board, state)
    if ask is None:
        return [Answer(line.seat, line.verb, text)]
    verb = ask.question.verb if line.verb == CHOOSE else line.verb
    word = {"none": DONE}.get(normalize_name(text), normalize_name(text))
    if text.strip('"') in (each.name for each in _known_options(ask) if not isinstance(each, str)):
        word = text if text in ask.words else ""  # A card or a player may be called "None".
    if word in (*ask.words, DONE, UNSEEN) or not (ask.pool.known or _takes_cards(ask)):
        return [Answer(line.seat, verb, word)]
    name = normalize_name(text.strip('"'))
    options: Sequence[AnswerOption] = [c for c in ask.outsiders if normalize_name(c.name) == name]
    if not options:
        options = (
            [find_card(state, text)] if _takes_cards(ask) else _find_named_targets(state, ask, text)
        )
    return [Answer(line.seat, verb, option) for option in options]


def _takes_cards(ask: AnswerNeeded) -> bool:
    return bool(ask.pool.hidden or ask.outsiders or ask.takes_outsider)


def _find_named_targets(state: State, ask: AnswerNeeded, text: str) -> Sequence[CardOrPlayer]:
    try:
        return find_targets(state, text, cards_among(ask.pool.known))
    except MoveRefusal:
        return find_targets(state, text, in_play(state))


def ensure_fits_question(state: State, move: GameMove) -> None:
    """Refuse any move but an answer while a question is open, and an answer while none is.

    Not even a judge can force these.
    """
    question = current_question(state)
    if question is None:
        if isinstance(move, Answer):
            message = f"{state.seats[move.seat].name} has nothing to {move.verb} now."
            raise IllegalMove(message, "question", RuleSource.RULING)
    elif not isinstance(move, Answer) or (move.seat, move.verb) != (question.seat, question.verb):
        asked = state.seats[question.seat].name
        how = f'Write "{asked}: {question.verb} …".'
        message = f"First {asked} must {question.words.rstrip('.')}. {how}"
        raise IllegalMove(message, "question", RuleSource.RULING)


def check_answer(board: BoardActions, state: State, move: Answer) -> None:
    ask, option = pending_ask(board, state), move.option
    assert ask is not None
    if isinstance(option, CardData):
        keys = {each.key for each in _known_options(ask) if isinstance(each, CardData)}
        takes = ask.takes_outsider
        if option.key in keys or (takes(option) if takes else _hiding_place(ask, option)):
            return
    elif option in (ask.words if isinstance(option, str) else ask.pool.known):
        return
    raise _not_an_answer(ask, option)


def _not_an_answer(ask: AnswerNeeded, option: AnswerOption) -> IllegalMove:
    name = f'"{option}"' if isinstance(option, str) else option.name
    words = f" It may be {' or '.join(ask.words)}." if 0 < len(ask.words) < 10 else ""
    asked = ask.run.state.seats[ask.question.seat].name
    message = f"{asked} must {ask.question.words.rstrip('.')}. {name} is no answer to that.{words}"
    return IllegalMove(message, "target", RuleSource.RULING, sample=ask.run.card.sample)


def give_answer(board: BoardActions, state: State, move: Answer) -> None:
    """Record an answer for the next `resolve`. A judge may force any card in play as a target."""
    ask, option = pending_ask(board, state), move.option
    assert ask is not None
    frame = pending_work(state).frames[0]
    if option == DONE and DONE in ask.words:
        ask.slot.add(frame, closed=True)
    elif isinstance(option, str) and option != UNSEEN and option in ask.words:
        ask.slot.add(frame, option)
    elif isinstance(option, str | CardData):
        ask.slot.add(frame, _identify(ask, option))
    elif ask.pool.known and not ask.pool.hidden:
        frame.forced |= option not in ask.pool.known
        ask.slot.add(frame, option.reference)
        state.log(log.CHANCE if move.verb == ROLL else log.CHOOSES, move.seat, option.mention)
    else:
        raise _not_an_answer(ask, option)


def _identify(ask: AnswerNeeded, option: CardData | str) -> Reference | str:
    """Return a reference to the chosen card, taking it from its deck or naming it if need be."""
    state, pool = ask.run.state, ask.pool
    if isinstance(option, str):
        if option not in ask.words:
            raise _not_an_answer(ask, option)
        unseen = pool.unnamed or [state.take(pool.decks[0], pool.decks[0], "", NOBODY)]
        return unseen[0].reference
    if ask.takes_outsider or option in ask.outsiders:
        if option.key not in state.cards:
            state.define(option)
        return option.key
    for piece in cards_among(pool.known) if pool.hidden else ():
        if piece.card.name == option.name:
            return piece.reference
    for deck, card in pool.listed(ask.run):
        if card.name == option.name:
            return state.take(deck, deck, card.name, NOBODY).reference
    place = _hiding_place(ask, option)
    if place is None:
        raise _not_an_answer(ask, option)
    piece = place if isinstance(place, pieces.Piece) else state.take(place, place, "", NOBODY)
    state.show(piece, option)
    return piece.reference
