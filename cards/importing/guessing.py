"""Translates a file's cells, using the editor's meanings and guesses about Magic terms."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from msgspec import Struct

from cards.importing import magic
from cards.importing.card_file import CardFile
from cards.importing.magic import SKIP, value_of
from cards.importing.mapping import ImportChoices, headings_of, sheet_columns
from files.names import normalize_name
from files.tables import heading_key
from games.core.schema import BadCard, CardSchema


class Guess(Struct, frozen=True):
    column: str
    #: The cell as `--value` names it.
    cell: str
    value: str
    #: The first line with this guess, and how many rows have it.
    line: int
    rows: int


@dataclass(slots=True)
class InterpretedRow:
    """One row's cells in the game's terms."""

    cells: dict[str, str]
    #: For each guessed column: the file's words, and the meanings not yet tried.
    alternatives: dict[str, tuple[str, list[str]]] = field(default_factory=dict)

    @property
    def skipped(self) -> bool:
        return normalize_name(self.cells.get("type", "")) == SKIP

    @property
    def guesses(self) -> list[tuple[str, str, str]]:
        """Each guess as (column, the file's words, the guessed value)."""
        return [
            (name, words, self.cells[name])
            for name, (words, _) in self.alternatives.items()
            if normalize_name(words) != normalize_name(self.cells[name])
        ]

    def guess(self, column: str, words: str, meanings: list[str]) -> None:
        self.cells[column], self.alternatives[column] = meanings[0], (words, meanings[1:])

    def try_next(self, error: BadCard) -> bool:
        """Try the next meaning of each refused cell. Return False if none is left."""
        names = [n for n, (_, more) in self.alternatives.items() if more and n in error.problems]
        for name in names:
            self.guess(name, *self.alternatives[name])
        return bool(names)


class RowInterpreter:
    def __init__(
        self,
        schema: CardSchema[Any],
        source: CardFile,
        mapping: Mapping[str, str],
        choices: ImportChoices,
    ) -> None:
        self._schema, self._magic, self._mapping = schema, source.magic, mapping
        self._columns = {column.name: column for column in sheet_columns(schema)}
        self._meanings = {
            name: {normalize_name(cell): meaning for cell, meaning in meanings.items()}
            for name, meanings in choices.meanings.items()
        }
        self._stats = [
            name
            for name, heading in mapping.items()
            if heading_key(heading) in ("power", "toughness")
            and name in self._columns
            and self._columns[name].kind == "number"
        ]
        self._subtypes = [n for n, others in headings_of(schema).items() if "sub type" in others]
        self._knows_type = cache(self._is_own_type_line)

    def interpret(self, cells: Mapping[str, str]) -> InterpretedRow:
        told = {
            name: meanings[normalize_name(cells[name])]
            for name, meanings in self._meanings.items()
            if normalize_name(cells[name]) in meanings
        }
        row = InterpretedRow({**cells, **told})
        if not self._magic:
            return row
        row.cells = magic.with_keywords(self._schema, row.cells, self._mapping)
        unmapped = {name for name in self._columns if cells[name] and name not in told}
        if "type" in unmapped:
            self._read_type(row, cells["type"])
        if "cost" in self._columns:
            self._read_cost(row, row.cells["cost"], told="cost" in told)
        if "rarity" in unmapped and (rarity := magic.RARITIES.get(normalize_name(cells["rarity"]))):
            # If the game lacks that rarity, use its rarest.
            meant = value_of(self._columns["rarity"], rarity) or self._schema.rarities[-1]
            row.guess("rarity", cells["rarity"], [meant])
        for name in unmapped.intersection(self._stats):
            row.guess(name, cells[name], magic.possible_stat_values(cells[name]))
        return row

    def words_to_explain(self, column: str, cell: str) -> str:
        """Return the part of a cell that needs a meaning: "Hero" for "Hero — Elf"."""
        return magic.split_type_line(cell)[0] if self._magic and column == "type" else cell

    def _read_type(self, row: InterpretedRow, line: str) -> None:
        column, told = self._columns["type"], self._meanings.get("type", {})
        types, subtypes = magic.split_type_line(line)
        words = re.findall(r"\w+", normalize_name(types))
        deciding = next((word for word in magic.TYPES if word in words), "")
        meanings, key = magic.TYPES.get(deciding, tuple(reversed(words))), types
        worn = [w for w in subtypes.split() if normalize_name(w) in magic.EQUIPMENT_SUBTYPES]
        is_own = meanings != (SKIP,) and "//" not in line and self._knows_type(line)
        if worn and deciding in ("artifact", "enchantment"):
            meanings, key, is_own = ("equipment",), f"{types} - {worn[0]}", False
        known = (meaning if meaning == SKIP else value_of(column, meaning) for meaning in meanings)
        if said := told.get(normalize_name(key)) or told.get(normalize_name(types)):
            row.cells["type"] = said
        elif is_own:
            return
        elif found := next(filter(None, known), None):
            row.cells["type"] = found
            # "Legendary Creature" names its type, so it is not listed as a guess.
            if found not in words:
                row.guess("type", key, [found])
        if deciding == "creature":
            row.cells |= {name: row.cells[name] or subtypes for name in self._subtypes}

    def _read_cost(self, row: InterpretedRow, cost: str, *, told: bool) -> None:
        if (mana := magic.parse_mana_cost(cost)) is None:
            return
        number, letters = mana
        if self._columns["cost"].kind != "number":
            # The game reads costs in words, and may know plain Magic costs too.
            if not told:
                row.guess("cost", cost, [cost, f"{number or ''}{letters}" or "0"])
        elif told or not re.search("X|//|2/", cost.upper()):
            # With one kind of mana, "2RR" is four of it, and "W/U" is one.
            row.cells["cost"] = str(number + len(letters.replace("X", "")))
        else:
            row.guess("cost", cost, [str(number + len(letters.replace("X", "")))])

    def _is_own_type_line(self, line: str) -> bool:
        try:
            self._schema.read_columns({"name": "Any", "type": line})
        except BadCard as error:
            return "type" not in error.problems
        return True
