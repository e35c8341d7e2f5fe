"""Cells from programs that were made for Magic cards, put into a game's own terms."""

import re
from collections.abc import Collection
from typing import Any

from files.names import fold
from games.core.schema import CardSchema, Column

_TYPES = {"instant": "spell", "sorcery": "spell", "artifact": "equipment"}
_MANA = re.compile(r"([0-9]{0,2})([WUBRGC]*)")
_HYBRID = re.compile(r"(?<=[WUBRG])/[WUBRGP]")
_REMINDER = re.compile(r"\([^()]*\)")


def translated(
    schema: CardSchema[Any], cells: dict[str, str], mapped: Collection[str]
) -> dict[str, str]:
    cells = dict(cells)
    for column in schema.columns:
        cell = cells.get(column.name, "")
        if column.name == "cost" and column.kind == "number":
            # With one kind of mana, "2RR" is four of it, and "W/U" is one.
            if cell and (mana := _MANA.fullmatch(_HYBRID.sub("", re.sub("[{} ]", "", cell)))):
                cells["cost"] = str(int(mana[1] or 0) + len(mana[2]))
        elif column.kind == "choices" and column.name not in mapped and cells.get("text"):
            # There is no field for keywords: they stand on a line of the rules text.
            lines = {line: _REMINDER.sub("", line) for line in cells["text"].splitlines()}
            listed = {line: bare for line, bare in lines.items() if _value(column, bare)}
            cells[column.name] = ", ".join(bare.strip(" .") for bare in listed.values())
            cells["text"] = "\n".join(
                line for line in cells["text"].splitlines() if line not in listed
            )
    return cells


def plain_type(column: Column, type_line: str) -> str | None:
    """The one type that "Legendary Creature — Elf" names, or "Artifact Creature" ends on."""
    words = re.findall(r"\w+", re.split(r" - |--", fold(type_line))[0])
    for word in reversed(words):
        if found := _value(column, word) or _value(column, _TYPES.get(word, "")):
            return str(found)
    return None


def _value(column: Column, cell: str) -> Any:
    try:
        return column.read(cell)
    except ValueError:
        return None
