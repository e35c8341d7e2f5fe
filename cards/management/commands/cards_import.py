import gc
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any

from msgspec import to_builtins

from accounts.actors import SYSTEM
from cards.importing.detection import open_path
from cards.importing.mapping import ImportChoices
from cards.previews import ImportSummary
from cards.rulebook import describe_cells
from cards.services.importing import import_cards
from files.errors import UnreadableInput
from files.names import join_names
from hall.commands import CommandResult, HallCommand, game_argument, unreadable_result

_JSON_FIELDS = (
    "added", "changed", "unchanged", "removed", "kept", "errata", "manual", "errors", "notes",
    "columns", "ignored", "applied", "guesses", "from_rulebook", "plays_as", "consequences",
    "carried_errata", "carried_rulings", "carried_limits",
)  # fmt: skip


def _pair(text: str) -> tuple[str, str]:
    left, equals, right = text.partition("=")
    if not equals:
        raise ArgumentTypeError(f'"{text}" needs an equals sign.')
    return left.strip(), right.strip()


def _data(summary: ImportSummary) -> dict[str, Any]:
    return {name: to_builtins(getattr(summary, name)) for name in _JSON_FIELDS}


class Command(HallCommand):
    help = (
        "Imports cards from CSV, a workbook, JSON, a Magic Set Editor set or a Cockatrice "
        "database: all rows, or none."
    )
    unreadable_data = _data(ImportSummary())

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        add = parser.add_argument
        add("file", type=Path, metavar="FILE")
        add("--game", required=True, type=game_argument, metavar="G")
        add("--set", required=True, metavar="CODE", help="made and released if it is new")
        add("--dry-run", action="store_true", help="show the difference, and change nothing")
        add("--name", default="", help="a new set's name")
        add("--draft", action="store_true", help="leave a new set unreleased")
        add("--prune", action="store_true", help="remove the set's cards that the file lacks")
        add("--new-names", action="store_true", help="take every unknown name as a new card")
        add("--only", default="", metavar="CODE", help="read just this one of the file's sets")
        add("--note", default="", help="the reason for the errata that the file makes")
        add("--dated", type=date.fromisoformat, metavar="YYYY-MM-DD", help="the errata's date")
        add(
            "--column", action="append", type=_pair, default=[], metavar="OURS=THEIRS",
            help="the file's heading for a column, as in attack=Might; attack= leaves it out",
        )  # fmt: skip
        add(
            "--value", action="append", type=_pair, default=[], metavar="COLUMN:CELL=VALUE",
            help="what a cell means, as in type:Unit=creature; rarity=rare fills the blanks, "
            "and type:Land=skip leaves rows out",
        )  # fmt: skip

    def results(self, **options: Any) -> Iterator[CommandResult]:
        # A large file creates millions of long-lived objects, so garbage collection wastes time.
        usual = gc.get_threshold()
        gc.set_threshold(100_000)
        try:
            report = self.result_for_file(options["file"], partial(self._import, options))
        finally:
            gc.set_threshold(*usual)
        if report.data["error"] and not report.data["errors"]:
            report = replace(report, data={**report.data, "errors": [report.data["error"]]})
        yield report

    def _import(self, options: dict[str, Any], path: Path) -> CommandResult:
        given = {name: options[name] for name in ("name", "note", "dated", "dry_run")}
        opener, choices = partial(open_path, path), _choices(options)
        summary = import_cards(options["game"], options["set"], opener, choices, **given, by=SYSTEM)
        if not summary.errors:
            text = "\n".join(_describe_import(path, summary, dry_run=options["dry_run"]))
            return CommandResult(text, _data(summary))
        each = [
            unreadable_result(path, UnreadableInput(error.message, error.line), {})
            for error in summary.errors
        ]
        hints = [
            f'To say what a word means, add --value "{column}:{cells[0]}=WORD".'
            for column, cells in summary.strange.items()
            if cells[0]
        ]
        faults = (report.text for report in each)
        text = "\n".join([*_describe_guesses(summary), *faults, *hints, "Nothing was imported."])
        return CommandResult(text, {**each[0].data, **_data(summary)}, each[0].exit)


def _choices(options: dict[str, Any]) -> ImportChoices:
    meanings: dict[str, dict[str, str]] = {}
    for where, value in options["value"]:
        column, _, cell = where.partition(":")
        meanings.setdefault(column, {})[cell] = value
    flags = {name: options[name] for name in ("only", "prune", "draft", "new_names")}
    return ImportChoices(columns=dict(options["column"]), meanings=meanings, **flags)


def _describe_guesses(summary: ImportSummary) -> Iterator[str]:
    if summary.guesses:
        yield "These were guessed. To change one, give it to --value with another meaning:"
    for guess in summary.guesses:
        where = f"{guess.rows:,} rows from line" if guess.rows > 1 else "line"
        yield f'  "{guess.column}:{guess.cell}={guess.value}" ({where} {guess.line})'


def _describe_automation(summary: ImportSummary) -> Iterator[str]:
    report = summary.report
    yield f"Automatic: {report.automatic:,} of {report.cards:,} cards ({report.percent}%)."
    if summary.manual:
        yield f"Manual, so players apply some of the text: {join_names(summary.manual, 20)}."
    for group in report.causes:
        stops = ", ".join(f'"{word}"' for word in group.stop_words)
        yield f"  {group.cards:>4,}  {group.label}{f', at {stops}' if stops else ''}"
    if report.unread_plays_as:
        yield f"Their own plays_as is not understood: {join_names(report.unread_plays_as, 20)}."


def _describe_consequences(summary: ImportSummary) -> Iterator[str]:
    found = summary.consequences
    if summary.has_changes:
        yield "The set is a draft." if summary.draft else "The set is released."
    if found.deck_count:
        yield (
            f"Decks that this reaches: {found.deck_count:,}. No longer legal: "
            f"{found.broken_decks:,}. Owners who get a notice: {found.owners:,}."
        )
    yield from (f"  {each}" for each in (*found.decks, *found.events))


def _describe_import(path: Path, summary: ImportSummary, *, dry_run: bool) -> Iterator[str]:
    for change in summary.changes:
        if dry_run or change.outcome != "added" or change.erratum:
            how = "; ".join(map(str, change.differences))
            sample = ", in place of the sample" if change.replaces_sample else ""
            yield f"{change.outcome:8}{change.name}{sample}{': ' if how else ''}{how}"
    removed = f", {summary.removed:,} removed" if summary.removed else ""
    yield (
        f"{path}, read as {summary.kind}: {summary.added:,} added, {summary.changed:,} changed, "
        f"{summary.unchanged:,} unchanged{removed}."
    )
    if summary.carried:
        yield summary.carried
    if summary.kept:
        yield f"In the set but not in the file, and kept: {summary.kept:,}."
    yield from _describe_automation(summary)
    if summary.ignored:
        yield f"Columns that were not read: {', '.join(summary.ignored)}."
    yield from _describe_guesses(summary)
    for fact in summary.from_rulebook:
        yield f"From the rulebook: {fact.card}, {describe_cells({fact.column: fact.value})}."
    yield from summary.notes
    yield from _describe_consequences(summary)
    if dry_run:
        yield "This was a dry run: nothing was changed."
