"""Version 1's reader of costs."""

import re
from collections import Counter

from files.names import normalize_name
from games.core.language.program import AbilityCost
from games.version1.grammar import OldTextError, read_number

GOLD, HONOR, STAMINA = "gold", "honor", "stamina"
MAGIC_KINDS = ("lightning", "fire", "chaos", "nature")
#: In a cost, magic that any kind pays. In a cache, magic that counts as any kind.
ANY_MAGIC = "magic"
MAGIC = (*MAGIC_KINDS, ANY_MAGIC)
RESOURCES = (GOLD, HONOR, STAMINA, *MAGIC)

_SPELLINGS = {"honour": HONOR, "lighting": "lightning", "life": STAMINA, "mana": ANY_MAGIC}
_INITIALS = {kind[0]: kind for kind in (*MAGIC_KINDS, HONOR, ANY_MAGIC)}
_NUMBER = r"[0-9]{1,2}(?![0-9])|(?:an?|one|two|three|four|five|six|seven|eight|nine|ten)\b"
_RESOURCE = "|".join([*RESOURCES, *_SPELLINGS])
_ITSELF = r"(?: (?:this(?: (?:entity|card|item|armament|fortification|avatar))?|it|wielder))?"
_PART = re.compile(
    rf"""(?P<exhaust>(?:exhaust|tap|t|↷|⟳){_ITSELF}(?![a-z]))
    |(?P<sacrifice>(?:sacrifice|eliminate){_ITSELF}(?![a-z]))
    |(?:(?P<count>{_NUMBER})[ ]?x?[ ]?)?(?P<resource>{_RESOURCE})(?:[ ]magic)?\b
       (?:[ ]of[ ]any[ ](?:kind|type))?
    |(?P<number>{_NUMBER})(?:[.]0+\b)?
    |(?P<initials>[{"".join(_INITIALS)}]+)(?![a-z])
    |(?:pay|spend|and|free|none|[ ,;+&])""".replace(_ITSELF, _ITSELF.replace(" ", "[ ]")),
    re.VERBOSE,
)


def resource(word: str) -> str:
    return _SPELLINGS.get(word, word)


def read_cost(text: str, usual: str) -> AbilityCost:
    """Parse `2 gold, 1 chaos`, `{2}{T}`, `1CC` or `Pay two honor`. A bare number is `usual`."""
    plain = normalize_name(re.sub(r"[][{}]", ",", text)).strip("-")
    amounts: Counter[str] = Counter()
    exhaust = sacrifice = False
    position = 0
    while position < len(plain):
        if not (part := _PART.match(plain, position)):
            raise OldTextError(
                f'"{text}" is not a cost. Write one such as "3", "2 honor" or "1 gold, 2 fire".'
            )
        position = part.end()
        exhaust |= bool(part["exhaust"])
        sacrifice |= bool(part["sacrifice"])
        if part["resource"]:
            amounts[resource(part["resource"])] += read_number(part["count"] or "1")
        elif part["number"]:
            amounts[usual] += read_number(part["number"])
        amounts.update(_INITIALS[letter] for letter in part["initials"] or "")
    listed = tuple((name, amounts[name]) for name in RESOURCES if amounts[name])
    return AbilityCost(listed, exhaust, sacrifice)
