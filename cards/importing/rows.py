"""Turns a file's rows into cards and printings, and collects the errors of each row."""

import re
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from cards.differences import differences
from cards.flavour import read_flavour
from cards.importing.card_file import CardFile
from cards.importing.guessing import Guess, InterpretedRow, RowInterpreter
from cards.importing.mapping import IMAGE, SET, ImportChoices, headings_of, sheet_columns
from cards.rulebook import rulebook_cells_for, rulebook_names
from files.errors import UnreadableInput
from files.names import normalize_name
from files.numbers import parse_integer
from files.tables import Row, is_total_row
from games.core.cards import NO_FLAVOUR, CardData, Flavour, PrintingData
from games.core.game import AnyGame
from games.core.language.cards import PLAYS_AS
from games.core.schema import TEXT, BadCard, CardColumn, CardSchema

#: Characters that a database or a workbook refuses, and that no card needs.
_UNPRINTABLE = re.compile(r"[\0-\x08\x0e-\x1f\x7f\ud800-\udfff\ufffe\uffff]")


class RowError(Struct, frozen=True):
    line: int | None
    message: str


@dataclass(frozen=True, slots=True)
class CardRow:
    line: int
    key: str
    card: CardData
    printing: PrintingData
    image: str = ""
    #: The cells that were blank, and that the rulebook filled.
    from_rulebook: Mapping[str, str] = field(default_factory=dict)
    flavour: Flavour = NO_FLAVOUR


@dataclass
class ParsedRows:
    rows: list[CardRow] = field(default_factory=list)
    errors: list[RowError] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    #: For each column, the unknown words that an editor could give a meaning.
    strange: dict[str, set[str]] = field(default_factory=dict)
    guesses: list[Guess] = field(default_factory=list)


def read_card(schema: CardSchema[Any], cells: Mapping[str, str]) -> tuple[CardData, PrintingData]:
    """Return the card and its printing, or raise BadCard with the problems of both.

    The card's text is not compiled yet: see `CardVocabulary.read`.
    """
    if odd := [name for name, cell in cells.items() if _UNPRINTABLE.search(cell)]:
        raise BadCard(dict.fromkeys(odd, "This holds a character that cannot be printed."))
    problems: dict[str, str] = {}
    try:
        card = schema.read_columns(cells)
    except BadCard as error:
        problems |= error.problems
    try:
        printing = schema.read_printing(cells, "")
    except BadCard as error:
        problems |= error.problems
    try:
        read_flavour(cells)
    except BadCard as error:
        problems |= error.problems
    if problems:
        raise BadCard(problems)
    if not normalize_name(card.name):
        raise BadCard({"name": "This is required."})
    # A spreadsheet turns the number 7 into 7.0.
    if "." in printing.number and (number := parse_integer(printing.number)) is not None:
        printing = replace(printing, number=str(number))
    return card, printing


def has_new_text(cells: Mapping[str, str], held: Mapping[str, str]) -> bool:
    """Return whether the text changed, which makes an existing `plays_as` out of date."""
    return normalize_name(cells.get(TEXT.name, "")) != normalize_name(held.get(TEXT.name, ""))


def replace_unprintable(text: str) -> str:
    return _UNPRINTABLE.sub("\ufffd", text)


class RowReader:
    """Reads the rows. Columns that the file lacks are taken from the stored cards (`held`)."""

    def __init__(
        self, game: AnyGame, source: CardFile, mapping: Mapping[str, str], choices: ImportChoices
    ) -> None:
        self._game = game
        self._schema = schema = game.schema
        self._source = source
        self._columns = {column.name: column for column in sheet_columns(schema)}
        self._interpreter = RowInterpreter(schema, source, mapping, choices)
        self._missing_columns = [
            column
            for column in schema.columns
            if column.name not in mapping and column.name not in choices.meanings
        ]
        self._sheet = source.table.sheet(headings_of(schema), mapping, required=["name"])
        self._rows: list[Row] = []
        self._rulebook_names: dict[str, str] = {}
        self._reading = ParsedRows(notes=list(source.notes))
        for row, (line, cells) in zip(self._sheet.rows, source.table.records, strict=True):
            if is_total_row(row.cells.values()) or is_total_row(cells):
                self._reading.notes.append(f"Line {line} is a total, not a card, and was skipped.")
            elif any(row.cells.values()):
                self._rows.append(row)
        self._keep_only(choices.only)

    @cached_property
    def named(self) -> dict[str, Mapping[str, str]]:
        """The cells of each name's first row, by normalized name."""
        rows = (row.cells for row in reversed(self._rows))
        return {normalize_name(replace_unprintable(cells["name"])): cells for cells in rows}

    def interpreted(self, cells: Mapping[str, str]) -> Mapping[str, str]:
        """Return a row's cells in the game's own words."""
        return self._interpreter.interpret(cells).cells

    def read(
        self, held: Mapping[str, CardData], former: Mapping[str, str] | None = None
    ) -> ParsedRows:
        """`held` has the stored card for each name, and `former` the present name for old ones."""
        self._rulebook_names = rulebook_names(self._game, former or {})
        reading, first = self._reading, dict[str, CardRow]()
        guessed, skipped = defaultdict[tuple[str, str, str], list[int]](list), 0
        for row in self._rows:
            meant = self._interpreter.interpret(row.cells)
            cells, skipped = meant.cells, skipped + meant.skipped
            try:
                stored = held.get(normalize_name(cells["name"]))
                found = None if meant.skipped else self._read(meant, stored)
            except BadCard as error:
                self._add_errors(row.line, cells, error)
                continue
            for guess in meant.guesses:
                if found or guess[0] == "type":
                    guessed[guess].append(row.line)
            if found is None:
                continue
            card, printing, facts = found
            key = normalize_name(card.name)
            if known := (first[key].card if key in first else held.get(key)):
                card, key = replace(card, name=known.name), normalize_name(known.name)
            read = CardRow(
                row.line, key, card, printing, cells[IMAGE.name], facts, read_flavour(cells)
            )
            if first.setdefault(key, read).card == card:
                reading.rows.append(read)
            else:
                reading.errors.append(self._disagreement(first[key], read))
        reading.errors = list(dict.fromkeys(reading.errors))
        reading.guesses = [
            Guess(column, replace_unprintable(cell), value, lines[0], len(lines))
            for (column, cell, value), lines in guessed.items()
        ]
        if skipped:
            reading.notes.append(f"Rows that are left out for their type: {skipped:,}.")
        return reading

    def _keep_only(self, code: str) -> None:
        codes = sorted({row.cells[SET.name] for row in self._rows} - {""})
        listed = replace_unprintable(", ".join(codes[:10]))
        if code:
            wanted = normalize_name(code)
            self._rows = [r for r in self._rows if normalize_name(r.cells[SET.name]) == wanted]
            if not self._rows:
                raise UnreadableInput(
                    f'No card is in "{code}". The file\'s sets: {listed or "none"}.'
                )
        elif len(codes) > 1:
            self._reading.notes.append(f"The file has several sets ({listed}); all go into one.")
        if not self._rows:
            raise UnreadableInput("The file has no cards.", self._sheet.header_line)

    def _read(
        self, meant: InterpretedRow, held: CardData | None
    ) -> tuple[CardData, PrintingData, dict[str, str]]:
        """Return the card, its printing, and the cells that came from the rulebook."""
        while True:
            cells = meant.cells
            if held and self._missing_columns:
                cells = self._fill_from_stored(cells, self._schema.write(held))
            facts = self._rulebook_cells(cells)
            try:
                return *read_card(self._schema, cells | facts), facts
            except BadCard as error:
                if not meant.try_next(error):
                    raise

    def _rulebook_cells(self, cells: Mapping[str, str]) -> dict[str, str]:
        name = self._rulebook_names.get(normalize_name(cells["name"]), cells["name"])
        return rulebook_cells_for(self._game, {**cells, "name": name})

    def _fill_from_stored(self, cells: dict[str, str], held: Mapping[str, str]) -> dict[str, str]:
        kept = [column for column in self._missing_columns if not cells[column.name]]
        # A game may fill one column from another, as classes from a type line. The file wins then.
        with suppress(BadCard):
            alone = self._schema.write(read_card(self._schema, cells)[0])
            kept = [c for c in kept if c.kind == "number" or alone[c.name] in ("", c.default)]
            cells = cells | alone
        kept_cells = {column.name: held[column.name] for column in kept}
        whole = cells | kept_cells
        if PLAYS_AS.name in kept_cells and has_new_text(whole | self._rulebook_cells(whole), held):
            whole[PLAYS_AS.name] = ""
        return whole

    def _add_errors(self, line: int, cells: Mapping[str, str], error: BadCard) -> None:
        errors, own = self._reading.errors, []
        for name, why in error.problems.items():
            column = self._columns.get(name)
            kinds = ("choice", "number") if self._source.magic else ("choice",)
            if column and column.kind in kinds and _refuses(column, cells[name]):
                words = self._interpreter.words_to_explain(name, cells[name])
                self._reading.strange.setdefault(name, set()).add(replace_unprintable(words))
            if column and column.required and column in self._missing_columns:
                message = f'No column is headed "{name}", and a new card needs one.'
                errors.append(RowError(self._sheet.header_line, message))
            else:
                own.append(f"{name}: {why}")
        if own:
            card = cells["name"][:60] or "A card"
            errors.append(RowError(line, replace_unprintable(f"{card}, {' '.join(own)}")))

    def _disagreement(self, first: CardRow, second: CardRow) -> RowError:
        found = differences(self._schema.write(first.card), self._schema.write(second.card))
        how = "; ".join(f'{d.label} is "{d.before}" there and "{d.after}" here' for d in found)
        return RowError(
            second.line,
            f"{first.card.name} is also on line {first.line}, and its printings must agree: {how}.",
        )


def _refuses(column: CardColumn, cell: str) -> bool:
    try:
        column.read(cell)
    except ValueError:
        return True
    return False
