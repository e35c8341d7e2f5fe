"""Suggests a readable wording that is close to an unreadable one."""

import re
from collections.abc import Callable, Collection, Iterator

from rapidfuzz import fuzz, process

from games.core.language.text.unread import UnreadSentence

_MOST_REPAIRS = 3
_MOST_WORDS = 40
#: Dropping one of these could leave a readable sentence that means the opposite.
_NEVER_DROPPED = frozenset(["not", "no", "can't", "don't", "doesn't", "unless", "if", "non"])

Faults = Callable[[str], tuple[UnreadSentence, ...]]


def suggest_wording(
    sentence: str, faults: Faults, spellings: Collection[str], examples: Collection[str]
) -> str:
    """Return the sentence respelled or less one word, or else the most similar example."""
    if len(sentence.split()) <= _MOST_WORDS:
        for attempt in (*_respelled(sentence, faults, spellings), *_shortened(sentence, faults)):
            if attempt.strip(". ") and not faults(attempt):
                return attempt
    ranked = process.extract(
        sentence, examples, scorer=fuzz.token_sort_ratio, processor=str.lower, limit=None
    )
    return next((example for example, _, _ in ranked if not faults(example)), "")


def _respelled(
    sentence: str, faults: Faults, spellings: Collection[str], left: int = _MOST_REPAIRS
) -> Iterator[str]:
    found = faults(sentence)
    if not found:
        yield sentence
    elif left and (word := found[0].word) and word.lower() not in spellings:
        alike = process.extract(word.lower(), sorted(spellings), scorer=fuzz.ratio, score_cutoff=66)
        for spelling, _, _ in alike[:3]:
            cased = spelling.capitalize() if word[0].isupper() else spelling
            start, _, end = re.split(rf"(?<!\w)({re.escape(word)})(?!\w)|$", sentence, maxsplit=1)
            yield from _respelled(start + cased + end, faults, spellings, left - 1)


def _shortened(sentence: str, faults: Faults) -> Iterator[str]:
    yield re.sub(r" ?\([^()]*\)", "", sentence)
    for found in faults(sentence)[:1]:
        if found.word and found.word.lower() not in _NEVER_DROPPED:
            pattern = rf",? ?(?<!\w){re.escape(found.word)}(?!\w)"
            yield re.sub(pattern, "", sentence, count=1).strip()
