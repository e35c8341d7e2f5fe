"""Tells a bracket that only reminds from one that may be a rule."""

import re

from files.names import normalize_name
from games.core.language.text.vocabulary import Vocabulary

_PART_OF_THE_RULE = re.compile(r"until (the )?end of (the |this )?turn|this turn( only)?")
_A_PRICE = re.compile(r"\b(costs?|by) $", re.IGNORECASE)
_NUMBER = re.compile(r"[+-]?\d+")
_LIMITING = re.compile(
    r"(only|if|unless|until|while|except|but|as long|also|and|not|during|when|this turn|once)\b"
)
#: A reminder has one of these only if it is among the words that explain its keyword.
_DEEDS = re.compile(
    r"\b(draw|discard|gain|get|lose|destroy|summon|create|sacrifice|return|cost|pay|heal|restore"
    r"|instead|also|twice|double|control)s?\b"
)


def belongs_in_sentence(inside: str, before: str) -> bool:
    """ "(until end of turn)", and the number in "costs (1) less"."""
    if inside.isdigit():
        return bool(_A_PRICE.search(before))
    return bool(_PART_OF_THE_RULE.fullmatch(normalize_name(inside).rstrip(".")))


def only_reminds(inside: str, before: str, card_text: str, words: Vocabulary) -> bool:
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
            and {*_DEEDS.findall(inside)} <= cues
            and {*_NUMBER.findall(inside)} <= {*_NUMBER.findall(before), *cues}
        ):
            return True
    return False


def _restates(inside: str, before: str, words: Vocabulary) -> bool:
    """ "+2/+3 (+2 Attack/+3 Defense)"."""
    pair = re.search(r"([+-]?\d+)/([+-]?\d+)\W*$", before)
    spelled = re.fullmatch(r"([+-]?\d+) (\w+) ?(?:/|,|and) ?([+-]?\d+) (\w+)\.?", inside)
    if not pair or not spelled:
        return False
    stats = words.stats.get(spelled[2]), words.stats.get(spelled[4])
    return pair.groups() == (spelled[1], spelled[3]) and stats == ("attack", "defense")
