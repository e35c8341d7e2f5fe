"""How an ability asks for a decision, or for what chance gave at a physical table.

A step gathers all its answers before it changes anything. If one is missing it raises `Ask`, and
starts over once the answer is in its frame. So nothing but the frame is kept between moves.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Final, NamedTuple

from games.core.effect_state import Decision, Frame, Question, Reference
from games.core.events import EVERYONE, NOBODY
from games.core.language import log
from games.core.language.board import Piece, Player, Thing, Zone
from games.core.language.run import Run

CHOOSE: Final = "choose"
DISCARD: Final = "discard"
#: At a physical table: what chance gave, and what a hidden card is.
ROLL: Final = "roll"
SHOW: Final = "show"
VERBS: Final = (CHOOSE, DISCARD, ROLL, SHOW)

YES: Final = "yes"
NO: Final = "no"
#: No more cards, or none.
DONE: Final = "done"
#: A card that the engine has not seen, and need not.
UNSEEN: Final = "?"


class Spot(NamedTuple):
    """Where in a frame a decision is kept."""

    choice: int
    part: int = 0
    #: Among the targets, which outlast the step.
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
class Pool:
    """What may be picked."""

    #: Players, and cards that are known to fit.
    known: list[Thing]
    #: At a physical table, cards that nobody has named.
    unnamed: list[Piece] = field(default_factory=list)
    #: Decks whose shuffled cards may be picked too.
    decks: list[Zone] = field(default_factory=list)
    #: Whether a card would fit, if it lay in that zone. None if any would.
    fits: Callable[[Any, Zone], bool] | None = None
    #: Not everyone can see the cards, so a question must be put whatever they are.
    hidden: bool = False

    def without(self, picked: Sequence[Thing]) -> "Pool":
        return Pool(
            [each for each in self.known if each not in picked],
            [each for each in self.unnamed if each not in picked],
            [deck for deck in self.decks if deck.stock != 0],
            self.fits,
            self.hidden,
        )

    def listed(self, run: Run[Any]) -> list[tuple[Zone, Any]]:
        """In a dealt game, each shuffled card that fits."""
        cards, fits = run.state.cards, self.fits
        return [
            (deck, cards[name])
            for deck in (self.decks if run.state.dice else ())
            for name in deck.pool or ()
            if fits is None or fits(cards[name], deck)
        ]


@dataclass
class Ask(Exception):
    """The decision that a step lacks, with all that could answer it. It is never stored."""

    run: Run[Any]
    spot: Spot
    question: Question
    pool: Pool = field(default_factory=lambda: Pool([]))
    #: Answers that are words, each with what to call it on a button.
    words: Mapping[str, str] = field(default_factory=dict)
    #: The word that holds if nobody speaks up.
    default: str | None = None
    #: Answers that are cards from outside the game, or a test for any card of the hall's.
    outsiders: Sequence[Any] = ()
    takes_outsider: Callable[[Any], bool] | None = None


class Wanted(NamedTuple):
    """What a pick is for."""

    chooser: Player
    verb: str
    #: Gives the question's words.
    words: Callable[[], str]
    how_many: int = 1
    optional: bool = False
    #: At a physical table, each card must be named as it is picked.
    faces: bool = False


def pick(run: Run[Any], spot: Spot, pool: Pool, wanted: Wanted) -> list[Thing]:
    """One question a card. Where there is no real choice, and all can see that, none is put."""
    frame = run.frame
    decision = spot.read(frame)
    while not decision.closed and len(decision.picks) < wanted.how_many:
        left = pool.without(run.things(decision.picks))
        if not (left.known or left.unnamed or left.decks or (left.hidden and left.fits)):
            break
        sure = _certain(run, left, wanted, wanted.how_many - len(decision.picks))
        if sure is None:
            raise _ask(run, spot, left, wanted)
        decision = spot.add(frame, *(each.reference for each in sure), closed=not sure)
    return run.things(decision.picks)


def _certain(run: Run[Any], left: Pool, wanted: Wanted, needed: int) -> Sequence[Thing] | None:
    """What is picked without a question."""
    state = run.state
    if wanted.verb == ROLL and state.dice:
        return _rolled(run, left)
    if wanted.optional or (
        left.hidden and left.fits and (state.dice or left.unnamed or left.decks)
    ):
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


def _rolled(run: Run[Any], left: Pool) -> Sequence[Thing]:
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


def _ask(run: Run[Any], spot: Spot, left: Pool, wanted: Wanted) -> Ask:
    unseen = run.state.dice is None and bool(left.unnamed or left.decks)
    words = {}
    if unseen and not (wanted.faces or left.fits):
        words[UNSEEN] = "A card that stays unseen"
    may_find_none = left.fits and (left.hidden or unseen) and (left.decks or not left.known)
    if wanted.optional or may_find_none:
        words[DONE] = "No more" if spot.read(run.frame).picks else "None"
    named_here = unseen and UNSEEN not in words
    question = Question(wanted.chooser.id, wanted.verb, wanted.words(), named_here)
    return Ask(run, spot, question, left, words, DONE if DONE in words else None)


def pick_word(
    run: Run[Any],
    spot: Spot,
    question: Question,
    words: Mapping[str, str],
    default: str | None = None,
) -> str:
    """`question` is answered by one of `words`. Dice answer a ROLL themselves."""
    if picks := spot.read(run.frame).picks:
        return str(picks[0])
    if len(words) > 1 and not (question.verb == ROLL and run.state.dice):
        raise Ask(run, spot, question, words=words, default=default)
    word = list(words)[run.state.roll(len(words)) if len(words) > 1 else 0]
    spot.add(run.frame, word, closed=True)
    return word


def pick_number(run: Run[Any], spot: Spot, question: Question, least: int, most: int) -> int:
    numbers = map(str, range(least, max(least, most) + 1))
    return int(pick_word(run, spot, question, {number: number for number in numbers}))


def name_all(run: Run[Any], choice: int, cards: Sequence[Piece]) -> None:
    """At a physical table, has each of these cards shown if nobody has named it."""
    for part, piece in enumerate(cards):
        if not piece.named:
            zone = piece.zone
            where = "the next card of the deck" if zone.name == "deck" else "a card from the hand"
            question = Question(zone.seat, SHOW, f"show {where} for {run.card.name}", True)
            raise Ask(run, Spot(choice, part), question, Pool([], [piece], hidden=True))


def reveal(run: Run[Any], cards: Sequence[Piece], audience: int = EVERYONE) -> None:
    for piece in cards:
        if piece.named and audience & ~piece.audience:
            run.state.show(piece, piece.card, piece.audience | audience)
