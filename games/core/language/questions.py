"""Questions: how an ability asks for a decision, or for a random result at a physical table.

A step gathers all its answers before it changes anything. If one is missing it raises
`AnswerNeeded`, and starts over once the answer is in its frame. So only the frame is kept between
moves.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Final, NamedTuple

from games.core.effect_state import Decision, Frame, Question, Reference
from games.core.events import EVERYONE, NOBODY
from games.core.language import log
from games.core.language.board import CardOrPlayer, Piece, Player, Zone
from games.core.language.context import Execution

CHOOSE: Final = "choose"
DISCARD: Final = "discard"
#: At a physical table, these report a random result and name a hidden card.
ROLL: Final = "roll"
SHOW: Final = "show"
VERBS: Final = (CHOOSE, DISCARD, ROLL, SHOW)

YES: Final = "yes"
NO: Final = "no"
#: The answer that picks no cards, or no more.
DONE: Final = "done"
#: The answer for a card that the engine has not seen and does not need to.
UNSEEN: Final = "?"


class AnswerSlot(NamedTuple):
    """The place in a frame where one decision is kept."""

    choice: int
    part: int = 0
    #: The decision is kept with the frame's targets, which outlast the step.
    lasting: bool = False

    def read(self, frame: Frame) -> Decision:
        for decision in frame.targets if self.lasting else frame.answers:
            if decision.choice == self.choice and decision.part == self.part:
                return decision
        return Decision(self.choice, self.part, (), closed=False)

    def add(self, frame: Frame, *picks: Reference | str, closed: bool = False) -> Decision:
        old = self.read(frame)
        new = Decision(self.choice, self.part, (*old.picks, *picks), closed)
        if self.lasting:
            frame.targets = (*[each for each in frame.targets if each is not old], new)
        else:
            frame.answers = (*[each for each in frame.answers if each is not old], new)
        return new


@dataclass(slots=True)
class Candidates:
    """The cards and players that may be picked."""

    #: Players, and cards that are known to fit.
    known: list[CardOrPlayer]
    #: At a physical table, cards that nobody has named.
    unnamed: list[Piece] = field(default_factory=list)
    #: Decks whose shuffled cards may be picked too.
    decks: list[Zone] = field(default_factory=list)
    #: Tests whether a card in a given zone would fit. None if every card fits.
    fits: Callable[[Any, Zone], bool] | None = None
    #: Not everyone can see the cards, so the question must be asked whatever they are.
    hidden: bool = False

    def without(self, picked: Sequence[CardOrPlayer]) -> "Candidates":
        return Candidates(
            [each for each in self.known if each not in picked],
            [each for each in self.unnamed if each not in picked],
            [deck for deck in self.decks if deck.stock != 0],
            self.fits,
            self.hidden,
        )

    def listed(self, run: Execution[Any]) -> list[tuple[Zone, Any]]:
        """In a dealt game, return each shuffled card that fits, with its deck."""
        cards, fits = run.state.cards, self.fits
        return [
            (deck, cards[name])
            for deck in (self.decks if run.state.dice else ())
            for name in deck.pool or ()
            if fits is None or fits(cards[name], deck)
        ]


@dataclass
class AnswerNeeded(Exception):
    """A step needs a decision. This holds the possible answers, and is never stored."""

    run: Execution[Any]
    slot: AnswerSlot
    question: Question
    pool: Candidates = field(default_factory=lambda: Candidates([]))
    #: The answers that are words, each with its button label.
    words: Mapping[str, str] = field(default_factory=dict)
    #: The answer that applies if nobody speaks.
    default: str | None = None
    #: The answers that are cards outside the game, or a test that any card of the hall may pass.
    outsiders: Sequence[Any] = ()
    takes_outsider: Callable[[Any], bool] | None = None


class PickRequest(NamedTuple):
    """Who must pick, how many, and how the question is worded."""

    chooser: Player
    verb: str
    #: Returns the wording of the question.
    words: Callable[[], str]
    how_many: int = 1
    optional: bool = False
    #: At a physical table, each card must be named as it is picked.
    faces: bool = False


def pick(
    run: Execution[Any], slot: AnswerSlot, pool: Candidates, wanted: PickRequest
) -> list[CardOrPlayer]:
    """Return the picks, asking once for each card. Skip the question if all can see it is moot."""
    frame = run.frame
    decision = slot.read(frame)
    while not decision.closed and len(decision.picks) < wanted.how_many:
        left = pool.without(run.things(decision.picks))
        if not (left.known or left.unnamed or left.decks or (left.hidden and left.fits)):
            break
        sure = _automatic_picks(run, left, wanted, wanted.how_many - len(decision.picks))
        if sure is None:
            raise _build_question(run, slot, left, wanted)
        decision = slot.add(frame, *(each.reference for each in sure), closed=not sure)
    return run.things(decision.picks)


def _automatic_picks(
    run: Execution[Any], left: Candidates, wanted: PickRequest, needed: int
) -> Sequence[CardOrPlayer] | None:
    """Return the picks that need no question, or None if a question is needed."""
    state = run.state
    if wanted.verb == ROLL and state.dice:
        return _random_pick(run, left)
    may_hide_a_match = left.hidden and left.fits and (state.dice or left.unnamed or left.decks)
    if wanted.optional or may_hide_a_match:
        return None
    if not (left.unnamed or left.decks):
        asked_anyway = wanted.verb == DISCARD and left.known
        if len(left.known) > needed or asked_anyway:
            return None
        for each in () if left.hidden else left.known:
            state.log(log.ONLY_CHOICE, None, each.mention)
        return left.known
    if left.known or wanted.faces or left.fits or state.dice:
        return None
    return left.unnamed[:1] or [state.take(left.decks[0], left.decks[0], "", NOBODY)]


def _random_pick(run: Execution[Any], left: Candidates) -> Sequence[CardOrPlayer]:
    state, known, listed = run.state, left.known, left.listed(run)
    if not (sides := len(known) + len(listed)):
        return ()
    place = state.roll(sides) if sides > 1 else 0
    if place >= len(known):
        deck, card = listed[place - len(known)]
        return [state.take(deck, deck, card.name, NOBODY)]
    if not left.hidden and sides > 1:
        state.log(log.CHANCE, None, known[place].mention)
    return [known[place]]


def _build_question(
    run: Execution[Any], slot: AnswerSlot, left: Candidates, wanted: PickRequest
) -> AnswerNeeded:
    unseen = run.state.dice is None and bool(left.unnamed or left.decks)
    words = {}
    if unseen and not (wanted.faces or left.fits):
        words[UNSEEN] = "A card that stays unseen"
    may_find_none = left.fits and (left.hidden or unseen) and (left.decks or not left.known)
    if wanted.optional or may_find_none:
        words[DONE] = "No more" if slot.read(run.frame).picks else "None"
    named_here = unseen and UNSEEN not in words
    question = Question(wanted.chooser.id, wanted.verb, wanted.words(), named_here)
    return AnswerNeeded(run, slot, question, left, words, DONE if DONE in words else None)


def pick_word(
    run: Execution[Any],
    slot: AnswerSlot,
    question: Question,
    words: Mapping[str, str],
    default: str | None = None,
) -> str:
    """Return which of `words` answers the question. In a dealt game, the dice answer a ROLL."""
    if picks := slot.read(run.frame).picks:
        return str(picks[0])
    if len(words) > 1 and not (question.verb == ROLL and run.state.dice):
        raise AnswerNeeded(run, slot, question, words=words, default=default)
    word = list(words)[run.state.roll(len(words)) if len(words) > 1 else 0]
    slot.add(run.frame, word, closed=True)
    return word


def pick_number(
    run: Execution[Any], slot: AnswerSlot, question: Question, least: int, most: int
) -> int:
    numbers = map(str, range(least, max(least, most) + 1))
    return int(pick_word(run, slot, question, {number: number for number in numbers}))


def require_names(run: Execution[Any], choice: int, cards: Sequence[Piece]) -> None:
    """At a physical table, ask for each of these cards that nobody has named yet."""
    for part, piece in enumerate(cards):
        if not piece.named:
            zone = piece.zone
            where = "the next card of the deck" if zone.name == "deck" else "a card from the hand"
            question = Question(zone.seat, SHOW, f"show {where} for {run.card.name}", True)
            raise AnswerNeeded(
                run, AnswerSlot(choice, part), question, Candidates([], [piece], hidden=True)
            )


def reveal(run: Execution[Any], cards: Sequence[Piece], audience: int = EVERYONE) -> None:
    for piece in cards:
        if piece.named and audience & ~piece.audience:
            run.state.show(piece, piece.card, piece.audience | audience)
