from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from backups.restoring import check_backup, restore_backup
from hall.commands import CommandResult, HallCommand


class Command(HallCommand):
    help = "Loads a backup, from this or any earlier version and from either database."
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("file", type=Path)
        mode = parser.add_mutually_exclusive_group()
        mode.add_argument("--check", action="store_true", help="try the file, and change nothing")
        mode.add_argument(
            "--replace", action="store_true", help="replace a hall in use, after backing it up"
        )

    def results(self, **options: Any) -> Iterator[CommandResult]:
        def restore(path: Path) -> CommandResult:
            manifest, kept = restore_backup(path, replace=options["replace"])
            text = f"Restored {manifest.summary} from {path}"
            if kept:
                text += f"\nWhat was here before is in {kept}"
            return CommandResult(text, {**manifest.counts, "replaced": kept and str(kept)})

        yield self.result_for_file(options["file"], self._check if options["check"] else restore)

    def _check(self, path: Path) -> CommandResult:
        manifest = check_backup(path)
        made = f"{manifest.made_at:%Y-%m-%d %H:%M} UTC"
        return CommandResult(f"{path} is whole: {manifest.summary}, from {made}.", manifest.counts)
