"""The ground on which Mythhall's commands stand: one way to print, and to exit."""

import json
import sys
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError

from files.errors import UnreadableInput
from files.names import replace_bad_bytes
from games.core.game import AnyGame
from games.registry import UnknownGame, get_game
from hall.setup import prepare


class ExitCode(IntEnum):
    FINE = 0
    AGAINST_THE_RULES = 1
    UNREADABLE = 2


@dataclass(frozen=True)
class CommandResult:
    """What a command found, for people and for `--json`."""

    text: str
    data: Mapping[str, Any] = field(default_factory=dict)
    exit: ExitCode = ExitCode.FINE


def game_argument(key: str) -> AnyGame:
    try:
        return get_game(key)
    except UnknownGame as error:
        raise ArgumentTypeError(str(error)) from error


def unreadable_result(path: Path, error: UnreadableInput, data: Mapping[str, Any]) -> CommandResult:
    where = f"{path}, line {error.line}" if error.line else str(path)
    described = {"line": error.line, "message": error.message}
    return CommandResult(
        f"{where}: {error.message}", {**data, "error": described}, ExitCode.UNREADABLE
    )


class HallCommand(BaseCommand):
    requires_system_checks = ()
    needs_database = True
    #: The fields of the JSON object of a file that cannot be read.
    unread: Mapping[str, Any] = {}

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true", help="print one JSON object a line")

    def reports(self, **options: Any) -> Iterable[CommandResult]:
        raise NotImplementedError

    def handle(self, *args: Any, **options: Any) -> None:
        if self.needs_database and settings.EMBEDDED_DATABASE:
            prepare()
        options |= {name: replace_bad_bytes(v) for name, v in options.items() if isinstance(v, str)}
        worst = ExitCode.FINE
        for report in self.reports(**options):
            worst = max(worst, report.exit)
            if options["json"]:
                self.stdout.write(json.dumps(report.data))
            if report.exit is ExitCode.UNREADABLE:
                self.stderr.write(report.text)
            elif not options["json"]:
                self.stdout.write(report.text)
        if worst:
            sys.exit(int(worst))

    def report_on(self, path: Path, read: Callable[[Path], CommandResult]) -> CommandResult:
        """`read`'s report on one file, or why there can be none."""
        try:
            report = read(path)
        except UnreadableInput as error:
            report = unreadable_result(path, error, self.unread)
        except CommandError as error:
            report = unreadable_result(path, UnreadableInput(str(error)), self.unread)
        except ValidationError as error:
            report = unreadable_result(path, UnreadableInput(" ".join(error.messages)), self.unread)
        return CommandResult(
            report.text, {"file": str(path), "error": None, **report.data}, report.exit
        )
