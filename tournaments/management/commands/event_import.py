from argparse import ArgumentParser, BooleanOptionalAction
from collections.abc import Iterator, Mapping
from datetime import date
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from accounts.actors import SYSTEM
from files.names import replace_bad_bytes
from files.text import read_file
from hall.commands import CommandResult, HallCommand, game_argument
from tournaments.results import MAX_BYTES
from tournaments.services.imports import ImportResult, import_event


class Command(HallCommand):
    help = "Creates an event from past results, matching its players by name."
    unreadable_data = {"event": None, "standings": [], "pairings": [], "byes": []}

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("file", type=Path, metavar="FILE", help="CSV, a workbook, or JSON")
        parser.add_argument("--game", required=True, type=game_argument)
        parser.add_argument("--name", default="", help="the event's name; by default the file's")
        parser.add_argument(
            "--rated",
            action=BooleanOptionalAction,
            help="have the worker rate the results; an exported event says so itself",
        )
        parser.add_argument("--pair", action="store_true", help="pair one more round")
        parser.add_argument(
            "--series", metavar="NAME", help="finish it, and add it to this series, new or not"
        )
        parser.add_argument("--date", metavar="YYYY-MM-DD", help="when it was played")

    def results(self, **options: Any) -> Iterator[CommandResult]:
        def read(path: Path) -> CommandResult:
            content, filename = read_file(path, MAX_BYTES), replace_bad_bytes(path.name)
            chosen = {key: options[key] for key in ("game", "name", "rated", "pair", "series")}
            chosen["date"] = None if options["date"] is None else _read_date(options["date"])
            imported = import_event(content, by=SYSTEM, filename=filename, **chosen)
            data = imported.summary()
            return CommandResult("\n".join(_lines(imported, data)), data)

        yield self.result_for_file(options["file"], read)


def _read_date(text: str) -> date:
    try:
        return date.fromisoformat(text.strip())
    except ValueError as error:
        raise CommandError(f'--date takes a day as YYYY-MM-DD, and not "{text}".') from error


def _lines(imported: ImportResult, data: Mapping[str, Any]) -> Iterator[str]:
    event = imported.event
    yield f"Imported {event}, at {event.get_absolute_url()}"
    yield f"New players: {len(imported.newcomers)}."
    if event.rated:
        yield "The worker rates its results once the hall is serving."
    yield from imported.warnings
    width = max(len(name) for name in ["Player", *(row["player"] for row in data["standings"])])
    yield f"\nRank  {'Player':<{width}}  Points      OMW       GW      OGW"
    for row in data["standings"]:
        shares = "".join(f"{row[key]:>9.2%}" for key in ("omw", "gw", "ogw"))
        yield f"{row['rank']:>4}  {row['player']:<{width}}  {row['points']:>6}{shares}"
    if imported.preview:
        yield f"\n{imported.preview}, a preview to publish from the event's desk:"
        yield from (f"{p['table']:>4}  {' v '.join(p['players'])}" for p in data["pairings"])
        yield from (f" Bye  {name}" for name in data["byes"])
