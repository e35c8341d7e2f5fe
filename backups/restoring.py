"""Making a hall what a backup holds."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.core.management.commands.migrate import Command as MigrateCommand
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.utils import ConnectionHandler

from accounts.models import AuditEntry, Player
from backups.loading import load_rows
from backups.manifest import Manifest
from backups.reading import Backup, open_backup
from backups.writing import write_backup, write_safety_backup
from cards.models import CardSet
from files.errors import UnreadableInput
from games.core.samples import SAMPLE_SET
from hall.migrating import known_migrations, migrate
from hall.setup import prepare, sole_use_of_database

_SCRATCH = "scratch"


def check_backup(path: Path) -> Manifest:
    """Restores it into a database that is then thrown away."""
    with open_backup(path) as backup, _workspace() as folder, _migrated(backup, folder):
        return backup.manifest


def restore_backup(path: Path, *, replace: bool) -> tuple[Manifest, Path | None]:
    """Gives the backup's manifest, and the file that holds what it replaced."""
    with (
        open_backup(path) as backup,
        sole_use_of_database("The hall is open. Close `serve` before restoring."),
        _workspace() as folder,
    ):
        prepare()
        in_use = _in_use()
        if in_use and not replace:
            raise UnreadableInput(
                "This hall already holds data, so nothing was restored. "
                "Add --replace to back it up and then replace it."
            )
        backup.unpack_uploads(folder / "uploads")
        with _up_to_date(backup, folder) as current:
            kept = write_safety_backup("restore") if in_use else None
            load_rows(current, connections[DEFAULT_DB_ALIAS])
        uploads = Path(settings.MEDIA_ROOT)
        if uploads.exists():
            uploads.rename(folder / "replaced")
        if backup.manifest.uploads:
            (folder / "uploads").rename(uploads)
        ContentType.objects.clear_cache()
        prepare()
        return backup.manifest, kept


def _in_use() -> bool:
    """Whether it holds more than `setup` put there."""
    own_sets = CardSet.objects.exclude(code=SAMPLE_SET)
    return Player.objects.exists() or AuditEntry.objects.exists() or own_sets.exists()


@contextmanager
def _workspace() -> Iterator[Path]:
    """On the uploads' own disk, so that a rename puts them in place."""
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR, prefix="restoring-") as name:
        yield Path(name)


@contextmanager
def _up_to_date(backup: Backup, folder: Path) -> Iterator[Backup]:
    if sorted(backup.manifest.migrations) == known_migrations():
        yield backup
        return
    with _migrated(backup, folder) as scratch:
        write_backup(folder / "migrated.zip", alias=scratch.alias, uploads=False)
    with open_backup(folder / "migrated.zip") as migrated:
        yield migrated


@contextmanager
def _migrated(backup: Backup, folder: Path) -> Iterator[BaseDatabaseWrapper]:
    """A SQLite file with the backup's rows, after today's migrations."""
    described = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": folder / "scratch.sqlite3",
        "OPTIONS": {"init_command": "PRAGMA synchronous=OFF"},
    }
    scratch = ConnectionHandler({DEFAULT_DB_ALIAS: {}, _SCRATCH: described})[_SCRATCH]
    connections[_SCRATCH] = scratch
    try:
        migrate(scratch, backup.manifest.migrations)
        load_rows(backup, scratch)
        # The command, unlike the executor, also renames content types and adds permissions.
        call_command(MigrateCommand(), database=_SCRATCH, verbosity=0, skip_checks=True)
        yield scratch
    finally:
        scratch.close()
        del connections[_SCRATCH]
