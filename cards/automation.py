"""What the table makes of a card's text, and how much of a set is automatic."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace
from rapidfuzz import fuzz

from cards.vocabulary import CardVocabulary, cached_vocabulary
from games.core.cards import CardData
from games.core.game import AnyGame
from games.core.language.cards import TextCard
from games.core.language.text import UnreadCause, UnreadSentence

#: The cause of what is manual for another reason than a sentence, such as a cost in colours.
OTHER = "other"
#: A report lists so many sentences of each cause. All of its cards are counted.
MAX_LISTED = 200
MAX_STOP_WORDS = 8
#: Each suggestion takes many readings, so a card gets them for its first few sentences.
MAX_SUGGESTIONS = 6
_MAX_PLACES_TRIED = 6
#: Less alike than this, out of 100, a wording is only an example of what works.
_MIN_SIMILARITY = 70


class ManualSentence(Struct, frozen=True, kw_only=True):
    sentence: str = ""
    #: Where reading stopped, and its place in the sentence. Blank if no one word is at fault.
    word: str = ""
    start: int = 0
    cause: str
    message: str
    nearest: str = ""
    #: The card's whole wording with `nearest` in the sentence's place. Blank if that is not close.
    reworded: str = ""

    @property
    def before(self) -> str:
        return self.sentence[: self.start]

    @property
    def after(self) -> str:
        return self.sentence[self.start + len(self.word) :]


class CardExplanation(NamedTuple):
    #: What the table applies, an ability a line.
    understood: list[str]
    unread: list[ManualSentence]
    #: The editor's wording, if that was read in place of the printed text.
    plays_as: str


class ReportedSentence(ManualSentence, frozen=True, kw_only=True):
    card: str
    in_plays_as: bool
    #: Where the card is: a stored printing and its released card, or a line of a file.
    printing: int | None = None
    card_id: int | None = None
    line: int | None = None


class CauseGroup(Struct, frozen=True):
    cause: str
    label: str
    cards: int
    #: The commonest first.
    stop_words: list[str]
    sentences: list[ReportedSentence]
    unlisted: int


class SetReport(Struct, frozen=True):
    """It counts names, not printings. A card with several causes is in the group of each."""

    cards: int = 0
    manual: int = 0
    #: The manual cards of which the table still applies a part.
    partly_automatic: int = 0
    #: The cards whose `plays_as` is itself not all read.
    unread_plays_as: list[str] = []
    causes: list[CauseGroup] = []

    @property
    def automatic(self) -> int:
        return self.cards - self.manual

    @property
    def share(self) -> float:
        return self.automatic / self.cards if self.cards else 1.0

    @property
    def percent(self) -> int:
        """Rounded down, so that 100 means all."""
        return 100 * self.automatic // self.cards if self.cards else 100


class LocatedCard(NamedTuple):
    """A card, with where a report should point."""

    card: CardData
    printing: int | None = None
    card_id: int | None = None
    line: int | None = None


def describe_program(game: AnyGame, card: CardData) -> str:
    return "\n".join(game.schema.explain(card))


def plays_as_of(card: CardData) -> str:
    return card.plays_as if isinstance(card, TextCard) else ""


def explain(game: AnyGame, card: CardData, words: CardVocabulary | None = None) -> CardExplanation:
    """`words` are those that it was read with: the released cards', if none are given."""
    wording, unread = plays_as_of(card) or card.text, []
    for number, each in enumerate(_manual_parts(game, card)):
        words = words or cached_vocabulary(game)
        found = _locate_stop_word(card, each, words)
        if each.sentence and each.cause != UnreadCause.DEPENDS and number < MAX_SUGGESTIONS:
            nearest = game.schema.nearest_wording(card, each.sentence, words.known)
            found = replace(
                found, nearest=nearest, reworded=_replace_sentence(wording, each.sentence, nearest)
            )
        unread.append(found)
    return CardExplanation(game.schema.explain(card), unread, plays_as_of(card))


def build_set_report(
    game: AnyGame, count: int, cards: Iterable[LocatedCard], words: CardVocabulary
) -> SetReport:
    """Of a set of `count` cards. `cards` holds at least its manual ones, each once."""
    manual = [each for each in cards if each.card.manual]
    by_cause: dict[str, list[tuple[LocatedCard, ManualSentence]]] = defaultdict(list)
    for placed in manual:
        for part in _manual_parts(game, placed.card):
            by_cause[part.cause].append((placed, part))
    groups = [_build_cause_group(cause, found, words) for cause, found in by_cause.items()]
    return SetReport(
        count,
        len(manual),
        sum(bool(game.schema.explain(each.card)) for each in manual),
        [p.card.name for p in manual if plays_as_of(p.card) and game.schema.unread(p.card)],
        sorted(groups, key=lambda group: (-group.cards, group.label)),
    )


def _build_cause_group(
    cause: str, found: list[tuple[LocatedCard, ManualSentence]], words: CardVocabulary
) -> CauseGroup:
    """Sentences that stop at the same word stand together, since one fix may serve them all."""
    stops = Counter(part.word.lower() for _, part in found if part.word[:1].isalnum())
    found = sorted(found, key=lambda pair: (-stops[pair[1].word.lower()], pair[1].word.lower()))
    sentences = [
        ReportedSentence(
            sentence=part.sentence,
            word=part.word,
            start=_locate_stop_word(placed.card, part, words).start,
            cause=cause,
            message=part.message,
            card=placed.card.name,
            in_plays_as=bool(part.sentence and plays_as_of(placed.card)),
            printing=placed.printing,
            card_id=placed.card_id,
            line=placed.line,
        )
        for placed, part in found[:MAX_LISTED]
    ]
    return CauseGroup(
        cause,
        "Something beside the text" if cause == OTHER else UnreadCause(cause).label,
        len({placed.card.name for placed, _ in found}),
        sorted(stops, key=lambda word: (-stops[word], word))[:MAX_STOP_WORDS],
        sentences,
        len(found) - len(sentences),
    )


def _manual_parts(game: AnyGame, card: CardData) -> list[ManualSentence]:
    unread: tuple[UnreadSentence, ...] = game.schema.unread(card)
    other = card.manual.removesuffix(unread[0].message if unread else "").strip()
    return [ManualSentence(cause=OTHER, message=other)] * bool(other) + [
        ManualSentence(sentence=e.sentence, word=e.word, cause=e.cause.value, message=e.message)
        for e in unread
    ]


def _locate_stop_word(
    card: CardData, part: ManualSentence, words: CardVocabulary
) -> ManualSentence:
    """Where the word stands twice, it is the first at which the sentence so far stops too."""
    if not (part.word and isinstance(card, TextCard)):
        return part
    whole = re.sub(r"^(?=\w)", r"(?<!\\w)", re.sub(r"(?<=\w)$", r"(?!\\w)", re.escape(part.word)))
    places = list(re.finditer(whole, part.sentence))
    places = places or list(re.finditer(re.escape(part.word), part.sentence))
    for place in places[:-1][:_MAX_PLACES_TRIED]:
        so_far = card.language.read(
            part.sentence[: place.end()], name=card.name, card_type=card.type, known=words.known
        )
        if any(each.word == part.word for each in so_far.unread):
            return replace(part, start=place.start())
    return replace(part, start=places[-1].start()) if places else replace(part, word="")


def _replace_sentence(text: str, sentence: str, better: str) -> str:
    """The sentence may run over several lines of the text."""
    if fuzz.ratio(sentence, better) < _MIN_SIMILARITY:
        return ""
    found = re.search(r"\s+".join(map(re.escape, sentence.split())), text)
    return text[: found.start()] + better + text[found.end() :] if found else ""
