"""Explains which of a card's text is automatic, and reports the same for a set."""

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

#: The cause when something other than a sentence is manual, such as a cost in colours.
OTHER = "other"
#: The most sentences listed for each cause. All cards are still counted.
MAX_LISTED = 200
MAX_STOP_WORDS = 8
#: Suggestions are slow, so only a card's first few sentences get one.
MAX_SUGGESTIONS = 6
_MAX_PLACES_TRIED = 6
#: Below this score out of 100, a suggested wording is shown only as an example.
_MIN_SIMILARITY = 70


class ManualSentence(Struct, frozen=True, kw_only=True):
    sentence: str = ""
    #: The word where reading stopped, and its offset. Blank if no single word is at fault.
    word: str = ""
    start: int = 0
    cause: str
    message: str
    nearest: str = ""
    #: The card's text with the sentence replaced by `nearest`. Blank if they differ too much.
    reworded: str = ""

    @property
    def before(self) -> str:
        return self.sentence[: self.start]

    @property
    def after(self) -> str:
        return self.sentence[self.start + len(self.word) :]


class CardExplanation(NamedTuple):
    #: The automatic abilities, one per line.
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
    #: The most common first.
    stop_words: list[str]
    sentences: list[ReportedSentence]
    unlisted: int


class SetReport(Struct, frozen=True):
    """How many cards (not printings) are automatic. A card is listed under each of its causes."""

    cards: int = 0
    manual: int = 0
    #: Manual cards that also have an automatic ability.
    partly_automatic: int = 0
    #: Cards whose `plays_as` is not fully understood.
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
    """A card, with the printing or file line that a report links to."""

    card: CardData
    printing: int | None = None
    card_id: int | None = None
    line: int | None = None


def describe_program(game: AnyGame, card: CardData) -> str:
    return "\n".join(game.schema.explain(card))


def plays_as_of(card: CardData) -> str:
    return card.plays_as if isinstance(card, TextCard) else ""


def explain(game: AnyGame, card: CardData, words: CardVocabulary | None = None) -> CardExplanation:
    """Explain a card. `words` is the vocabulary it was read with; by default, the released one."""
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
    """Report on a set of `count` cards. `cards` must include each manual card once."""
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
    """Group sentences by the word where reading stopped, since one fix may cover them all."""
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
    """Set `start`. If the word occurs twice, use the first place where reading stops."""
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
    """Replace a sentence, which may span lines. Return "" if `better` is too different."""
    if fuzz.ratio(sentence, better) < _MIN_SIMILARITY:
        return ""
    found = re.search(r"\s+".join(map(re.escape, sentence.split())), text)
    return text[: found.start()] + better + text[found.end() :] if found else ""
