"""The terms that Magic card programs use, and what they may mean in our games.

When a word has several meanings, the first one that the game has is used.
"""

import re
from collections.abc import Collection
from typing import Any

from files.names import normalize_name
from games.core.schema import CardColumn, CardSchema

#: Cards whose type has this meaning are left out.
SKIP = "skip"

CREATURE = ("creature", "entity")
#: The earliest word here decides the type: an Artifact Creature is a creature.
TYPES = {
    **dict.fromkeys(("token", "emblem"), (SKIP,)),
    **dict.fromkeys(("creature", "summon"), CREATURE),
    "planeswalker": ("avatar", *CREATURE),
    "battle": ("fortification", *CREATURE),
    "land": ("fortification", SKIP),
    "artifact": ("item", "equipment"),
    "enchant": ("equipment",),
    "enchantment": ("item", "spell"),
    **dict.fromkeys(("instant", "sorcery", "interrupt", "spell"), ("spell", "effect")),
    # These Magic cards are never in a deck.
    **dict.fromkeys(
        ("plane", "phenomenon", "scheme", "vanguard", "conspiracy", "dungeon"), (SKIP,)
    ),
}
#: Artifacts and enchantments of these subtypes are put on a creature.
EQUIPMENT_SUBTYPES = ("equipment", "aura", "vehicle")
RARITIES = {
    **dict.fromkeys(("c", "l", "basic", "basic land", "land", "t", "token"), "common"),
    "u": "uncommon",
    **dict.fromkeys(("r", "s", "special", "bonus", "timeshifted"), "rare"),
    **dict.fromkeys(("m", "masterpiece"), "mythic"),
}

_SYMBOL = r"(?:2|[WUBRGCH])(?:/[WUBRGCP]){1,2}|[0-9]{1,2}(?![0-9/])|[WUBRGCSXYZ]"
_COST = re.compile(rf"(?:[{{}} ]|{_SYMBOL}){{1,60}}")
_VARIABLE = r"(?:\*[²2]?|[XY?])"
_STAT = re.compile(rf"([0-9]{{1,2}})(?:\+|[+-]{_VARIABLE})|{_VARIABLE}(?:\+([0-9]{{1,2}}))?|-[0-9]")
_LOYALTY = "loyalty "
_REMINDER = re.compile(r"\([^()]*\)")


def first_face(cell: str) -> str:
    """Return the first half of a cell of a split or double-faced card."""
    return cell.partition("//")[0].strip()


def split_type_line(cell: str) -> tuple[str, str]:
    """Split "Legendary Creature — Elf Druid" into its types and its subtypes."""
    types, *subtypes = re.split(r"[–—]|--| -(?: |$)", first_face(cell), maxsplit=1)
    return types.strip(), "".join(subtypes).strip()


def parse_mana_cost(cost: str) -> tuple[int, str] | None:
    """Return the generic mana in "2RR" or "{1}{W/U}", and a letter for each other symbol."""
    cost = first_face(cost).upper()
    if not _COST.fullmatch(cost):
        return None
    number, letters = 0, ""
    for symbol in re.findall(_SYMBOL, cost):
        first = symbol.removeprefix("H/").partition("/")[0]
        if first.isdigit() or first in "CS":
            number += int(first) if first.isdigit() else 1
        else:
            letters += "X" if first in "XYZ" else first
    return number, letters


def possible_stat_values(stat: str) -> list[str]:
    """Return possible values for a power or toughness, the likeliest first. "1+*" gives 1."""
    stat = first_face(stat)
    if stat.startswith(_LOYALTY):
        loyalty = stat.removeprefix(_LOYALTY)
        return [loyalty if loyalty.isdecimal() else "0", "1", ""]
    if varying := _STAT.fullmatch(stat.upper().replace(" ", "")):
        stat = varying[1] or varying[2] or "0"
    # In Magic, counters keep a 0/0 creature alive. Here it may need to start with 1.
    return [stat, "1"] if stat == "0" else [stat]


def with_loyalty(fields: dict[str, str]) -> dict[str, str]:
    """Use a planeswalker's loyalty or a battle's defense as its toughness."""
    types = normalize_name(fields.get("type") or fields.get("super_type", ""))
    if fields.get("toughness") or not re.search(r"\b(planeswalker|battle)\b", types):
        return fields
    # Remove "defense", or it would be mapped as every card's defense column.
    if number := fields.pop("defense", "") or fields.get("loyalty"):
        fields["toughness"] = _LOYALTY + number
    return fields


def with_equipment_subtype(fields: dict[str, str]) -> dict[str, str]:
    """Move an equipment subtype from its own field into the type line."""
    types, subtypes = fields.get("super_type", ""), fields.get("sub_type", "")
    is_thing = re.fullmatch(r"(legendary )?(artifact|enchantment)", normalize_name(types))
    if is_thing and set(normalize_name(subtypes).split()) & set(EQUIPMENT_SUBTYPES):
        return fields | {"super_type": f"{types} - {subtypes}", "sub_type": ""}
    return fields


def with_keywords(
    schema: CardSchema[Any], cells: dict[str, str], mapped: Collection[str]
) -> dict[str, str]:
    """Move lines of keywords from the rules text into the game's keyword columns."""
    cells = dict(cells)
    for column in schema.columns:
        if column.kind == "choices" and column.name not in mapped and cells.get("text"):
            lines = {line: _REMINDER.sub("", line) for line in cells["text"].splitlines()}
            listed = {line: bare for line, bare in lines.items() if value_of(column, bare)}
            cells[column.name] = ", ".join(bare.strip(" .") for bare in listed.values())
            cells["text"] = "\n".join(
                line for line in cells["text"].splitlines() if line not in listed
            )
    return cells


def value_of(column: CardColumn, cell: str) -> Any:
    """Return the cell's value, or None if the column refuses it."""
    try:
        return column.read(cell)
    except ValueError:
        return None
