"""The base class of Mythhall's commands, which gives them one way to print and to exit."""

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
from hall.setup import prepare_hall


class ExitCode(IntEnum):
    FINE = 0
    AGAINST_THE_RULES = 1
    UNREADABLE = 2


@dataclass(frozen=True)
class CommandResult:
    """One result of a command: its text for people, and its data for `--json`."""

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
    unreadable_data: Mapping[str, Any] = {}

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true", help="print one JSON object a line")

    def results(self, **options: Any) -> Iterable[CommandResult]:
        raise NotImplementedError

    def handle(self, *args: Any, **options: Any) -> None:
        if self.needs_database and settings.EMBEDDED_DATABASE:
            prepare_hall()
        options |= {name: replace_bad_bytes(v) for name, v in options.items() if isinstance(v, str)}
        worst = ExitCode.FINE
        for result in self.results(**options):
            worst = max(worst, result.exit)
            if options["json"]:
                self.stdout.write(json.dumps(result.data))
            if result.exit is ExitCode.UNREADABLE:
                self.stderr.write(result.text)
            elif not options["json"]:
                self.stdout.write(result.text)
        if worst:
            sys.exit(int(worst))

    def result_for_file(self, path: Path, read: Callable[[Path], CommandResult]) -> CommandResult:
        """Return `read(path)`, or a result that says why the file cannot be read."""
        try:
            result = read(path)
        except UnreadableInput as error:
            result = unreadable_result(path, error, self.unreadable_data)
        except (CommandError, ValidationError) as error:
            message = " ".join(error.messages) if isinstance(error, ValidationError) else str(error)
            result = unreadable_result(path, UnreadableInput(message), self.unreadable_data)
        return CommandResult(
            result.text, {"file": str(path), "error": None, **result.data}, result.exit
        )
