from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from backups.reading import is_backup
from backups.writing import write_backup
from files.errors import UnreadableInput
from hall.commands import CommandResult, HallCommand


class Command(HallCommand):
    help = "Writes the whole hall to one file, uploads included. The hall may stay open."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("file", type=Path, help="a new file, or an older backup to replace")

    def results(self, **options: Any) -> Iterator[CommandResult]:
        yield self.result_for_file(options["file"], self._write)

    def _write(self, path: Path) -> CommandResult:
        if path.is_dir():
            raise UnreadableInput("This is a folder. Name a file in it, such as hall.zip.")
        if path.exists() and not (path.is_file() and (is_backup(path) or not path.stat().st_size)):
            raise UnreadableInput("This file exists and is not a backup, so it is left alone.")
        try:
            manifest = write_backup(path)
        except OSError as error:
            raise UnreadableInput(f"The backup could not be written: {error.strerror}.") from error
        return CommandResult(f"Backed up {manifest.summary} to {path}", manifest.counts)
