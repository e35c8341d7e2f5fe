"""A game's card language: it reads text into programs, and prints programs as English."""

import re
from functools import cached_property, lru_cache
from itertools import count
from typing import NamedTuple

from games.core.language.phrases import Who
from games.core.language.program import Ability, Effects, Program
from games.core.language.text.card_reader import CardReader
from games.core.language.text.known_words import KnownWords
from games.core.language.text.matcher import Grammar
from games.core.language.text.printing.abilities import AbilityWriter
from games.core.language.text.sentences import CardContext, keys_of
from games.core.language.text.splitting import split_sentences
from games.core.language.text.suggestions import suggest_wording
from games.core.language.text.unread import NotUnderstood, UnreadSentence, unclear
from games.core.language.text.vocabulary import GameVocabulary
from games.core.language.text.wordings import wordings_of

LONGEST_TEXT = 2000
#: A printed program is wordier than the card's own text.
_LONGEST_PROGRAM = 3 * LONGEST_TEXT
_CACHED = 8192


class ParsedText(NamedTuple):
    program: Program
    #: The program as it is printed, shown and stored: one ability a line.
    english: str
    unread: tuple[UnreadSentence, ...]


class Language:
    def __init__(self, words: GameVocabulary) -> None:
        self.words = words
        self._read = lru_cache(_CACHED)(self._read_uncached)
        self._load = lru_cache(_CACHED)(self._load_uncached)

    @cached_property
    def _grammar(self) -> Grammar:
        return Grammar(wordings_of(self.words))

    def read(self, text: str, *, name: str, card_type: str, known: KnownWords) -> ParsedText:
        """Return the program of a card's text, and the sentences that are left to the players."""
        if len(text) > LONGEST_TEXT:
            message = f"The text has more than {LONGEST_TEXT:,} characters."
            unread = UnreadSentence(text, "", NotUnderstood(message).cause, message)
            return ParsedText((), "", (unread,))
        keys = keys_of(name.partition(",")[0])
        if not keys or not {*keys}.issubset(keys_of(text)):
            return self._read(text, "", card_type, known)
        # Most cards name themselves only to mean "this card", and then many share one reading.
        if not all(key in self._grammar.words or known.has_kind(key) for key in keys):
            nameless = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", "~", text)
            if not (reading := self._read(nameless, "", card_type, known)).unread:
                return reading
        return self._read(text, name, card_type, known)

    def forget(self) -> None:
        """Empty the caches of texts that have been read and loaded."""
        self._read.cache_clear()
        self._load.cache_clear()

    def load(self, english: str, card_type: str) -> Program:
        """Return the program that `write` printed. Raise NotUnderstood for any other text."""
        return self._load(english, card_type)

    def write(self, program: Program, card_type: str) -> str:
        return "\n".join(self.write_ability(ability, card_type) for ability in program)

    def write_ability(self, ability: Ability, card_type: str) -> str:
        return AbilityWriter(self.words, card_type).ability(ability)

    def write_effects(self, effects: Effects, card_type: str) -> str:
        """Write part of a program as sentences, such as a mode or what a "you may" offers."""
        return AbilityWriter(self.words, card_type).sentences(effects)

    def describe(self, who: Who) -> str:
        """Return a noun phrase for refusals and prompts, such as "an enemy creature"."""
        return AbilityWriter(self.words, "").described(who)

    def nearest(self, sentence: str, *, name: str, card_type: str, known: KnownWords) -> str:
        """Suggest the nearest readable wording for a sentence that cannot be read."""

        def faults(text: str) -> tuple[UnreadSentence, ...]:
            """Return the unread sentences, also trying the text as a spell's."""
            found = self.read(text, name=name, card_type=card_type, known=known).unread
            for spell in self.words.spells[:1] if found and not found[0].word else ():
                if not self.read(text, name=name, card_type=spell, known=known).unread:
                    return ()
            return found

        spellings = self._grammar.words.union(known.kinds, known.own_kinds, self.words.kinds)
        return suggest_wording(sentence[:LONGEST_TEXT], faults, spellings, self.words.examples)

    def _reader(self, text: str, context: CardContext) -> CardReader:
        reader = CardReader(self._grammar, context)
        for printed in split_sentences(text, context.name, self.words):
            reader.read(printed)
        reader.end()
        return reader

    def _load_uncached(self, english: str, card_type: str) -> Program:
        if card_type not in self.words.types[:-1]:
            raise NotUnderstood(f'"{card_type}" is not a type of card in this game.')
        if len(english) > _LONGEST_PROGRAM:
            raise NotUnderstood(f"The program has more than {_LONGEST_PROGRAM:,} characters.")
        reader = self._reader(english, CardContext(self.words, card_type, "", None))
        for unread in reader.unread:
            message = f'"{unread.sentence}" is not a program. {unread.message}'
            raise NotUnderstood(message, unread.cause, unread.word)
        return reader.program

    def _read_uncached(self, text: str, name: str, card_type: str, known: KnownWords) -> ParsedText:
        """Read a text. Only English is stored, so an ability that does not read back is manual."""
        reader = self._reader(text, CardContext(self.words, card_type, name, known))
        english = self.write(reader.program, card_type)
        for attempt in count():
            if not english or self._reads_back(reader.program, card_type, english):
                break
            abilities = reader.abilities
            lost = [n for n, each in abilities.items() if not self._reads_back((each,), card_type)]
            for index in list(abilities) if attempt > 1 else lost or [max(abilities)]:
                reader.drop(index, unclear("The hall cannot say this back without doubt."))
            english = self.write(reader.program, card_type)
        return ParsedText(reader.program, english, reader.unread)

    def _reads_back(self, program: Program, card_type: str, english: str = "") -> bool:
        try:
            return self._load(english or self.write(program, card_type), card_type) == program
        except NotUnderstood:
            return False
