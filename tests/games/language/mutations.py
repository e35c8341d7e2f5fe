"""Small changes to a text, each of which must change what it means."""

import re

_WORD = re.compile(r"[+-]?\w+(?:'\w+)?")
_OPPOSITES = """enemy friendly, your their, attack cost, more less, top bottom, gain lose,
gains loses, each target, all target, draw discard, draws discards, hand deck, start end,
highest lowest, with without, if unless, up down, creature spell, entity item, gold honor,
dies attacks, swift ward, airborne stealth, human god, opponent player, two three, exhaust ready"""
_SWAPS = dict(pair.split() for pair in _OPPOSITES.split(","))
_SWAPS |= {second: first for first, second in _SWAPS.items() if second not in _SWAPS}

#: A sentence may mean the same without one of these, since another word says it too.
_SPARE = """a an the of then and that it this you your each all every any target card cards entity
entities creature creatures phase only"""
SPARE = frozenset(_SPARE.split())


def mutations(text, spare=SPARE):
    """Each is the word, what it became, and the new text."""
    for word in _WORD.finditer(text):
        key = word[0].lower()
        others = ["zork"]
        if key in _SWAPS:
            others.append(_SWAPS[key])
        if number := re.fullmatch(r"([+-]?)(\d+)", key):
            others.append(f"{number[1]}{int(number[2]) + 1}")
        if key not in spare:
            others.append("")
        for other in others:
            yield key, other, text[: word.start()] + other + text[word.end() :]
