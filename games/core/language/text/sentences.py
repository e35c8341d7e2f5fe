"""A sentence as a list of words, each with the shapes (number, kind, name) that it can have."""

import re
from collections.abc import Container
from functools import lru_cache
from typing import Final, NamedTuple

from files.names import normalize_name
from games.core.language.text.known_words import KnownWords, possible_singulars
from games.core.language.text.splitting import PLAIN_MARKS
from games.core.language.text.vocabulary import GameVocabulary

#: The shapes at which a scanner may start, beside particular words.
ANY_WORD: Final = "#word"
NUMBER: Final = "#number"
SIGNED: Final = "#signed"
CAPITAL: Final = "#capital"
KIND: Final = "#kind"
OWN_NAME: Final = "#own"

_WORD = re.compile(
    r"""(?:\{[^{}\s]{1,12}\}|\[[^][\s]{1,12}\])+ | (?<!\w)[+-](?:[0-9]+|[xX]\b) | [0-9]+(?!\w)
    | [nN][oO][nN]- | '[sS]\b | \w+(?:-\w+|'(?![sS]\b)\w+)* | \S""",
    re.VERBOSE,
)
_NUMBER_WORDS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
    " fifteen sixteen seventeen eighteen nineteen twenty"
)
_NUMBERS = {word: number for number, word in enumerate(_NUMBER_WORDS.split())}
_NUMBERS |= {"thirty": 30, "forty": 40, "fifty": 50}
_SPELLINGS = {"'": "'s", "cannot": "can't", "defence": "defense", "cardname": "~", "&": "and"}
#: After these marks, a capital letter has no special meaning.
_OPENING_MARKS = frozenset(':•"-.;')


class CardContext(NamedTuple):
    """The game, card and known words with which a text is read."""

    words: GameVocabulary
    card_type: str
    name: str
    #: None for printed English, in which a capital marks a kind.
    known: KnownWords | None


class _Word(NamedTuple):
    key: str
    shape: str
    capital: bool
    singulars: tuple[str, ...]


class Sentence:
    def __init__(self, text: str, context: CardContext, grammar_words: Container[str]) -> None:
        self.text = text
        self.context = context
        self._grammar_words = grammar_words
        self._spans = list(_WORD.finditer(text if text.isascii() else text.translate(PLAIN_MARKS)))
        self._words = words = [_word(span[0]) for span in self._spans]
        self.length = len(words)
        #: The normalized words. This list and `shapes` end with a blank, which nothing matches.
        self.keys = [word.key for word in words] + [""]
        #: Each word, if the grammar has it, and its shapes.
        self.shapes = [
            f"{word.key} {word.shape}" if word.key in grammar_words else word.shape
            for word in words
        ] + [""]
        #: The kind that each word names, and where each mention of the card's own name ends.
        self.kinds: dict[int, str] = {}
        self.own_names: dict[int, int] = {}
        self._find_kinds()
        if context.name:
            self._find_own_names()

    def printed(self, start: int, end: int) -> str:
        return self.text[self._spans[start].start() : self._spans[end - 1].end()]

    def is_capital(self, position: int) -> bool:
        return position < self.length and self._words[position].capital

    def is_listed(self, position: int) -> bool:
        """Return whether the word appears in some wording."""
        return self.keys[position] in self._grammar_words

    def opens(self, position: int) -> bool:
        return position == 0 or self.keys[position - 1] in _OPENING_MARKS

    def kind_of(self, key: str) -> str | None:
        words, known = self.context.words, self.context.known
        for form in _word(key).singulars:
            if form in words.reserved:
                return None
            if form in words.kinds or (known and known.has_kind(form)):
                return form
            if known and known.has_kind(words.short_kinds.get(form)):
                return words.short_kinds[form]
        return None

    def _find_kinds(self) -> None:
        words, known = self.context.words, self.context.known
        of_cards = (known.kinds, known.own_kinds) if known else ()
        listed = (words.kinds, words.short_kinds.keys(), *of_cards)
        for position, word in enumerate(self._words):
            kind = None
            if known is None and word.capital and not self.opens(position):
                kind = None if word.key in words.reserved or word.key == "x" else word.key
            else:
                for kinds in listed:
                    if not kinds.isdisjoint(word.singulars):
                        kind = self.kind_of(word.key)
            if kind:
                self.kinds[position] = kind
                self.shapes[position] += f" {KIND}"

    def _find_own_names(self) -> None:
        name = self.context.name
        for form in (keys_of(name.partition(",")[0]), keys_of(name)):
            for position in range(self.length) if form and form[0] in self.keys else ():
                if tuple(self.keys[position : position + len(form)]) == form:
                    self.own_names[position] = position + len(form)
        for position in self.own_names:
            self.shapes[position] += f" {OWN_NAME}"


@lru_cache(maxsize=256)
def keys_of(text: str) -> tuple[str, ...]:
    return tuple(_word(word).key for word in _WORD.findall(text.translate(PLAIN_MARKS)))


def number_in(key: str) -> int | None:
    """Return the value of a word such as "3" or "three", or None."""
    return int(key) if key.isascii() and key.isdigit() and len(key) <= 3 else _NUMBERS.get(key)


@lru_cache(maxsize=8192)
def _word(printed: str) -> _Word:
    key = normalize_name(printed)
    key = _SPELLINGS.get(key, key)
    capital = printed[0].isalpha() and not printed[0].islower()
    shapes = [ANY_WORD] + [CAPITAL] * capital + [NUMBER] * (number_in(key) is not None)
    shapes += [SIGNED] * bool(re.fullmatch(r"[+-]([0-9]{1,2}|x)", key))
    return _Word(key, " ".join(shapes), capital, possible_singulars(key))
