"""Small changes to a text, each of which must change what it means."""

import re

_WORD = re.compile(r"[+-]?\w+(?:'\w+)?")
_OPPOSITES = """enemy friendly, your their, attack cost, more less, top bottom, gain lose,
gains loses, each target, all target, draw discard, draws discards, hand deck, start end,
highest lowest, with without, if unless, up down, creature spell, entity item, gold honor,
dies attacks, swift ward, airborne stealth, human god, opponent player, two three, exhaust ready"""
_SWAPS = dict(pair.split() for pair in _OPPOSITES.split(","))
_SWAPS |= {second: first for first, second in _SWAPS.items() if second not in _SWAPS}

#: Where a word carries no meaning of its own, so that a text means the same without it. In each
#: pattern the word is in angle brackets.
_SPARE = (
    # Words that only join or introduce.
    r"<(a|an|the|of|then|and|also|back|phase|card|cards|different)>",
    r"<for> as long|<from> among|from <among>|defended <against>|and <(gains|has)>",
    r"<has> (taken|been)",
    # A plural means all, and a singular means a target.
    r"<all> (of )?[\w -]*s\b|<(each|every)> |<target> |<any> battle|<legal> target",
    # The verb or the number implies the noun.
    r"<damage>|to full <\w+>|<pay> \d",
    r"<1> (gold|honor|stamina|magic|chaos|fire|nature|lightning)",
    r"\d <honor>[,:]|upkeep.* \d <gold>|each <player's> \w+ becomes",
    r"(this|enemy|token) <(creatures?|entity|item|fortification)>|<(entity|entities|tokens?)>",
    # The sentence is of you, or of the card itself, unless it says otherwise.
    r"<you> (gain|lose|win)|<your> opponent|<it> (gets|deals|inflicts)|<it's> played|<own> ",
    r"<wielder> (gets|has|inflicts)|<equipped> creature|(play|use|and) <only>|<use> only",
    r"\. at the start of your <next> turn",
)
#: Where the other word means the same: the card itself, "that" player, or a legal target.
_SYNONYMS = (r"this <(entity|item)>", r"that <player>", r"(to|upon) target <(opponent|player)>")


_TITLE = r"^<\w+> - "


def _marked(text, word, own_name):
    key = "own" if word[0] == own_name else word[0]
    return f"{text[: word.start()]}<{key}>{text[word.end() :]}".lower()


def mutations(text, own_name=""):
    """The text with each word in turn replaced by nonsense, by its opposite, and by nothing."""
    for word in _WORD.finditer(text):
        key, marked = word[0].lower(), _marked(text, word, own_name)
        if re.search(_TITLE, marked):
            continue
        others = ["zork"]
        if key in _SWAPS and not re.search("|".join(_SYNONYMS), marked):
            others.append(_SWAPS[key])
        if number := re.fullmatch(r"([+-]?)(\d+)", key):
            others.append(f"{number[1]}{int(number[2]) + 1}")
        if not re.search("|".join(_SPARE), marked):
            others.append("")
        for other in others:
            yield text[: word.start()] + other + text[word.end() :]
