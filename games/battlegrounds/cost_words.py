"""Reads and writes costs, in the many ways that designers spell them."""

import re
from collections import Counter
from collections.abc import Iterable

from files.names import normalize_name
from games.battlegrounds.terms import ANY_MAGIC, HONOR, MAGIC_KINDS, RESOURCES, STAMINA
from games.core.language.program import AbilityCost
from games.core.language.text.sentences import number_in

SPELLINGS = {"honour": HONOR, "lighting": "lightning", "life": STAMINA, "mana": ANY_MAGIC}

_INITIALS = {kind[0]: kind for kind in (*MAGIC_KINDS, HONOR, ANY_MAGIC)}
_NUMBER = r"[0-9]{1,2}(?![0-9])|(?:an?|one|two|three|four|five|six|seven|eight|nine|ten)\b"
_ITSELF = r"(?:[ ](?:this(?:[ ](?:entity|card|item|armament|fortification|avatar))?|it|wielder))?"
_PART = re.compile(
    rf"""(?P<exhaust>(?:exhaust|tap|t|↷|⟳){_ITSELF}(?![a-z]))
    |(?P<sacrifice>(?:sacrifice|eliminate){_ITSELF}(?![a-z]))
    |(?:(?P<count>{_NUMBER})[ ]?x?[ ]?)?(?P<resource>{"|".join([*RESOURCES, *SPELLINGS])})
       (?:[ ]magic)?\b(?:[ ]of[ ]any[ ](?:kind|type))?
    |(?P<number>{_NUMBER})(?:[.]0+\b)?
    |(?P<initials>[{"".join(_INITIALS)}]+)(?![a-z])
    |(?:pay|spend|and|free|none|nothing|[ ,;+&])""",
    re.VERBOSE,
)


class BadCost(ValueError):
    pass


def read_cost(text: str, usual: str) -> AbilityCost:
    """Parse `2 gold, 1 chaos`, `{2}{T}`, `1CC` or `Pay two honor`. A bare number is `usual`."""
    plain = normalize_name(re.sub(r"[][{}]", ",", text)).strip("-")
    amounts: Counter[str] = Counter()
    exhaust = sacrifice = False
    position = 0
    while position < len(plain):
        if not (part := _PART.match(plain, position)):
            raise BadCost(
                f'"{text}" is not a cost. Write one such as "3", "2 honor" or "1 gold, 2 fire".'
            )
        position = part.end()
        exhaust |= bool(part["exhaust"])
        sacrifice |= bool(part["sacrifice"])
        if name := part["resource"]:
            amounts[SPELLINGS.get(name, name)] += _count(part["count"])
        elif part["number"]:
            amounts[usual] += _count(part["number"])
        amounts.update(_INITIALS[letter] for letter in part["initials"] or "")
    return AbilityCost(_in_order(amounts), exhaust, sacrifice)


def write_cost(cost: AbilityCost) -> str:
    """Write a cost, except its `effects`, which `Language.write_effects` prints."""
    parts = [f"{count} {name}" for name, count in cost.amounts]
    parts += ["exhaust"] * cost.exhaust + ["eliminate it"] * cost.sacrifice
    return ", ".join(parts) or "nothing"


def add_amounts(costs: Iterable[tuple[tuple[str, int], ...]]) -> tuple[tuple[str, int], ...]:
    total: Counter[str] = Counter()
    for amounts in costs:
        total.update(dict(amounts))
    return _in_order(total)


def _in_order(amounts: Counter[str]) -> tuple[tuple[str, int], ...]:
    return tuple((name, amounts[name]) for name in RESOURCES if amounts[name])


def _count(word: str | None) -> int:
    """Return the number that a word means. No word, "a" and "an" mean 1."""
    number = number_in(word or "")
    return 1 if number is None else number
