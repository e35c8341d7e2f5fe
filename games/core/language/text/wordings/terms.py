"""Wordings for single terms: numbers, names, and the words in a game's vocabulary."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from games.core.language.phrases import PLAYER, Stat
from games.core.language.text.known_words import plural, possible_singulars
from games.core.language.text.patterns import Wordings
from games.core.language.text.sentences import (
    ANY_WORD,
    CAPITAL,
    KIND,
    NUMBER,
    OWN_NAME,
    SIGNED,
    Sentence,
    number_in,
)
from games.core.language.text.vocabulary import GameVocabulary

wording = Wordings()

_LONGEST_NAME = 10
_WITHIN_NAMES = frozenset(["of", "the", "'s", "de", "von"])
_ENDS_A_NAME = frozenset(["with", "and", "or", "for", "to", "named", "token", "tokens", "until"])
#: A title with one of these words may really be a condition or a limit.
_RULE_WORDS = frozenset(
    """round rounds turn turns phase upkeep deployment resolution first second third fourth final
    last opening early late once twice only if when whenever while unless until during after before
    each every all other next not no never always may must team enemy enemies opponent opponents
    ally allies alone solo outnumbered winning losing behind ahead discard discarded played death
    defeat defeated damaged exhausted response holder hand optional instead""".split()  # noqa: SIM905
)


class Noun(NamedTuple):
    types: tuple[str, ...]
    plural: bool


class Signed(NamedTuple):
    sign: Literal[1, -1]
    #: None means X.
    size: int | None


def vocabulary_wordings(words: GameVocabulary) -> Wordings:
    listed = Wordings()
    nouns = {kind: (kind,) for kind in (words.types if words.creature else [PLAYER])}
    for noun, types in {**nouns, **words.nouns}.items():
        listed.table("noun", {noun: Noun(types, False), plural(noun): Noun(types, True)})
    for kind in words.types[:-1]:
        listed.table("not_type", {f"(non{kind}|non- {kind})": kind})
    listed.table("keyword", {keyword: keyword for keyword in words.keywords})
    listed.table("state", words.states)
    listed.table("stat", words.stats)
    listed.table("resource", words.resources)
    listed.table("total", words.totals)
    listed.table("payable", words.payments)
    listed.same("life", f"(life|{words.life})")
    listed.same("field", f"(play|the ({words.field_name}|battlefield|board))")
    listed.same("graveyard", f"({words.graveyard}|{plural(words.graveyard)})")
    listed.same("graveyards", plural(words.graveyard))
    listed.same("creature", f"({words.creature or 'card'}|{plural(words.creature or 'card')})")
    for spell in words.spells[:1]:
        listed.same("spells", f"({plural(spell)}|{spell} cards)")
    for spelling, stat in words.stats.items():
        if stat in (Stat.ATTACK, Stat.DEFENSE):
            listed.same(stat, spelling)
    return listed


wording.same("a", "a|an")
wording.same("deck", "deck|decks|library")
wording.same("hand", "hand|hands")
wording.same("is", "is|are|was|were|'s")
wording.same("their", "(their|his or her|his)")
wording.same("not", "(don't|doesn't|do not|does not)")
wording.same("both_stats", "<attack> and|/ <defense>")
wording.several("keywords", "keyword", "(,|and|, and)")


@wording.scanner("large_number", NUMBER)
def large_number(sentence: Sentence, start: int) -> Iterator[tuple[int | None, int]]:
    yield number_in(sentence.keys[start]), start + 1


@wording.scanner("number", NUMBER)
def number(sentence: Sentence, start: int) -> Iterator[tuple[int, int]]:
    value = number_in(sentence.keys[start])
    if value is not None and value < 100:
        yield value, start + 1


@wording.scanner("signed", SIGNED)
def signed(sentence: Sentence, start: int) -> Iterator[tuple[Signed, int]]:
    key = sentence.keys[start]
    yield Signed(-1 if key[0] == "-" else 1, number_in(key[1:])), start + 1


@wording.scanner("kind", KIND)
def kind(sentence: Sentence, start: int) -> Iterator[tuple[tuple[str, bool], int]]:
    """Match a species or a class, and say whether the word is a plural."""
    key, found = sentence.keys[start], sentence.kinds[start]
    yield (found, key != found and key not in sentence.context.words.short_kinds), start + 1


@wording.scanner("own_name", OWN_NAME)
def own_name(sentence: Sentence, start: int) -> Iterator[tuple[str, int]]:
    yield sentence.context.name, sentence.own_names[start]


@wording.scanner("quoted_name", '"')
def quoted_name(sentence: Sentence, start: int) -> Iterator[tuple[str, int]]:
    if '"' in sentence.keys[start + 2 :] and sentence.keys[start + 1] not in ('"', "~"):
        end = sentence.keys.index('"', start + 2)
        yield sentence.printed(start + 1, end), end + 1


@wording.scanner("known_name", CAPITAL, OWN_NAME)
def known_name(sentence: Sentence, start: int) -> Iterator[tuple[str, int]]:
    """Match the longest card name that starts here, perhaps in the plural."""
    known = sentence.context.known
    for end in range(min(start + _LONGEST_NAME, sentence.length), start, -1):
        if sentence.own_names.get(start) == end:
            yield sentence.context.name, end
            return
        if known and (sentence.is_capital(end - 1) or sentence.keys[end - 1].isdigit()):
            for form in possible_singulars(sentence.printed(start, end)):
                if name := known.name_of(form):
                    yield name, end
                    return


@wording.scanner("written_name", CAPITAL, OWN_NAME)
def written_name(sentence: Sentence, start: int) -> Iterator[tuple[str, int]]:
    """Match the capitalized words after "named", or a known card's name if that is longer."""
    end = capitals_end(sentence, start)
    longer = [found for found in known_name(sentence, start) if found[1] > end]
    if longer or end > start:
        yield longer[0] if longer else (sentence.printed(start, end), end)


@wording.scanner("token_name", CAPITAL)
def token_name(sentence: Sentence, start: int) -> Iterator[tuple[str, int]]:
    end = capitals_end(sentence, start)
    words = sentence.context.words
    while end > start and sentence.keys[end - 1] in (words.creature, plural(words.creature)):
        end -= 1
    if end > start and {*words.keywords, *words.types}.isdisjoint(sentence.keys[start:end]):
        yield sentence.printed(start, end), end


@wording.scanner("counter_word", ANY_WORD)
def counter_word(sentence: Sentence, start: int) -> Iterator[tuple[str, int]]:
    key = sentence.keys[start]
    counts = number_in(key) is not None or key in ("a", "an", "all", "x", "each", "many", "more")
    plain = key.isalpha() and not counts and key not in sentence.context.words.keywords
    if plain and sentence.keys[start + 1] in ("counter", "counters"):
        yield key, start + 1


@wording.scanner("title", ANY_WORD)
def title(sentence: Sentence, start: int) -> Iterator[tuple[str, int]]:
    """Match the name of an ability, before a dash or a colon."""
    words = sentence.context.words
    for end, key in enumerate(sentence.keys[start : start + _LONGEST_NAME], start):
        if key in ("-", ":") and end > start:
            yield sentence.printed(start, end), end
        plain = key.replace("'", "").replace("-", "").isalpha() and number_in(key) is None
        if not plain or key in _RULE_WORDS or key in words.keywords:
            return


def capitals_end(sentence: Sentence, start: int) -> int:
    """Return where a run of capitalized words ends. It may have "of" and "the" inside."""
    end = start
    for position in range(start, min(start + _LONGEST_NAME, sentence.length)):
        key = sentence.keys[position]
        if key in _ENDS_A_NAME:
            break
        if sentence.is_capital(position):
            end = position + 1
        elif key not in _WITHIN_NAMES:
            break
    return end
