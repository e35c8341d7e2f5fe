"""Tells reminder text in brackets from a bracket that may hold a rule."""

import re

from files.names import normalize_name
from games.core.language.text.vocabulary import GameVocabulary

_PART_OF_THE_RULE = re.compile(r"until (the )?end of (the |this )?turn|this turn( only)?")
_A_PRICE = re.compile(r"\b(costs?|by) $", re.IGNORECASE)
_NUMBER = re.compile(r"[+-]?\d+")
_LIMITING = re.compile(
    r"(only|if|unless|until|while|except|but|as long|also|and|not|during|when|this turn|once)\b"
)
#: A reminder may use one of these verbs only if its keyword's explanation does.
_ACTION_VERBS = re.compile(
    r"\b(draw|discard|gain|get|lose|destroy|summon|create|sacrifice|return|cost|pay|heal|restore"
    r"|instead|also|twice|double|control)s?\b"
)


def belongs_in_sentence(inside: str, before: str) -> bool:
    """Return whether a bracket is part of the rule: "(until end of turn)", "costs (1) less"."""
    if inside.isdigit():
        return bool(_A_PRICE.search(before))
    return bool(_PART_OF_THE_RULE.fullmatch(normalize_name(inside).rstrip(".")))


def is_reminder(inside: str, before: str, card_text: str, words: GameVocabulary) -> bool:
    inside, before = normalize_name(inside), normalize_name(before)
    if _restates(inside, before, words):
        return True
    if _LIMITING.match(inside):
        return False
    said = set(re.findall(r"\w+", inside))
    for term, explanation in words.reminders.items():
        cues = {*explanation.split()}
        if (
            re.search(rf"\b{term}", normalize_name(card_text))
            and len(said & {term, *cues}) >= 2
            and {*_ACTION_VERBS.findall(inside)} <= cues
            and {*_NUMBER.findall(inside)} <= {*_NUMBER.findall(before), *cues}
        ):
            return True
    return False


def _restates(inside: str, before: str, words: GameVocabulary) -> bool:
    """Return whether the bracket only spells out a bonus: "+2/+3 (+2 Attack/+3 Defense)"."""
    pair = re.search(r"([+-]?\d+)/([+-]?\d+)\W*$", before)
    spelled = re.fullmatch(r"([+-]?\d+) (\w+) ?(?:/|,|and) ?([+-]?\d+) (\w+)\.?", inside)
    if not pair or not spelled:
        return False
    stats = words.stats.get(spelled[2]), words.stats.get(spelled[4])
    return pair.groups() == (spelled[1], spelled[3]) and stats == ("attack", "defense")
