"""Splits a card's type line, which may hold what a sheet keeps in five columns.

Magic Set Editor has two fields for it, so "Legion Magic Armament" and "Soldier's Helm" are usual.
"""

import re
from collections.abc import Mapping

from files.names import clean_text
from games.battlegrounds.terms import ARMAMENT, AVATAR, EFFECT, ENTITY, FORTIFICATION, ITEM

LEGION, COALITION, FACTIONLESS = "Legion", "Coalition", "Factionless"
WEAPON, TWO_HANDED, BODY, HELM, SHIELD = (
    "weapon", "two-handed weapon", "body armor", "helm", "shield",
)  # fmt: skip
KEYWORDS = ("Airborne", "Stealth", "Magic")

#: Each maps a spelling to its meaning.
TYPES = {
    "avatar": AVATAR, "avatars": AVATAR,
    "entity": ENTITY, "entities": ENTITY, "creature": ENTITY,
    "fortification": FORTIFICATION, "fortifications": FORTIFICATION,
    "armament": ARMAMENT, "armaments": ARMAMENT, "equipment": ARMAMENT,
    "item": ITEM, "items": ITEM, "artifact": ITEM,
    "effect": EFFECT, "effects": EFFECT, "instant": EFFECT,
}  # fmt: skip
FACTIONS = {
    "legion": LEGION, "coalition": COALITION, "factionless": FACTIONLESS, "neutral": FACTIONLESS,
    "no faction": FACTIONLESS, "mercenary": FACTIONLESS, "mercenaries": FACTIONLESS,
}  # fmt: skip
#: The more exact spellings come first.
SLOTS = {
    "two-handed weapon": TWO_HANDED, "two handed weapon": TWO_HANDED, "two-handed": TWO_HANDED,
    "two handed": TWO_HANDED, "one-handed weapon": WEAPON, "one-handed": WEAPON, "weapon": WEAPON,
    "helm": HELM, "helmet": HELM, "shield": SHIELD,
    "body armor": BODY, "body armour": BODY, "body": BODY, "armor": BODY, "armour": BODY,
}  # fmt: skip


def split_type_line(cells: Mapping[str, str]) -> dict[str, str]:
    """Return the cells with each word of the type line moved to its own column."""
    cells = dict(cells)
    line = clean_text(cells.get("type", ""))
    kinds, rest = _take(line, TYPES)
    if not kinds and _take(line, SLOTS)[0]:
        kinds = [ARMAMENT]
    if len(set(kinds)) != 1:
        return cells
    factions, rest = _take(rest, {"legion": LEGION, "coalition": COALITION, "factionless": ""})
    rest = _take(rest, dict.fromkeys(("mythic", "legendary"), ""))[1]
    cells |= {"type": kinds[0], "classes": clean_text(f"{rest} {cells.get('classes', '')}")}
    found = {"faction": factions}
    if kinds[0] == ARMAMENT:
        found["slot"], cells["classes"] = _take(cells["classes"], SLOTS)
    return cells | {
        column: words[0]
        for column, words in found.items()
        if words and not cells.get(column, "").strip()
    }


def _take(text: str, meanings: Mapping[str, str]) -> tuple[list[str], str]:
    """Return the meanings of the spellings found in the text, and the rest of the text."""
    found = []
    for spelling, meaning in meanings.items():
        text, count = re.subn(rf"(?i)\b{spelling}\b", " ", text)
        found += [meaning] * count
    return found, clean_text(re.sub(r"(?<!\w)[-–—,:]|[–—()]", " ", text)).strip(",")
