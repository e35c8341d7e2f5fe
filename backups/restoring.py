"""Replaces a hall's data with a backup's."""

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
from hall.setup import prepare_hall, sole_use_of_database

_SCRATCH = "scratch"


def check_backup(path: Path) -> Manifest:
    """Restore the backup into a temporary database, to prove that it can be restored."""
    with open_backup(path) as backup, _workspace() as folder, _migrated_database(backup, folder):
        return backup.manifest


def restore_backup(path: Path, *, replace: bool) -> tuple[Manifest, Path | None]:
    """Return the backup's manifest, and the path of a backup of the data that it replaced."""
    with (
        open_backup(path) as backup,
        sole_use_of_database("The hall is open. Close `serve` before restoring."),
        _workspace() as folder,
    ):
        prepare_hall()
        in_use = _hall_is_in_use()
        if in_use and not replace:
            raise UnreadableInput(
                "This hall already holds data, so nothing was restored. "
                "Add --replace to back it up and then replace it."
            )
        backup.unpack_uploads(folder / "uploads")
        with _upgraded_backup(backup, folder) as current:
            kept = write_safety_backup("restore") if in_use else None
            load_rows(current, connections[DEFAULT_DB_ALIAS])
        uploads = Path(settings.MEDIA_ROOT)
        if uploads.exists():
            uploads.rename(folder / "replaced")
        if backup.manifest.uploads:
            (folder / "uploads").rename(uploads)
        ContentType.objects.clear_cache()
        prepare_hall()
        return backup.manifest, kept


def _hall_is_in_use() -> bool:
    """Return whether the hall holds more than `setup` put there."""
    own_sets = CardSet.objects.exclude(code=SAMPLE_SET)
    return Player.objects.exists() or AuditEntry.objects.exists() or own_sets.exists()


@contextmanager
def _workspace() -> Iterator[Path]:
    """Make a temporary folder on the uploads' disk, so that a rename can put them in place."""
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR, prefix="restoring-") as name:
        yield Path(name)


@contextmanager
def _upgraded_backup(backup: Backup, folder: Path) -> Iterator[Backup]:
    if sorted(backup.manifest.migrations) == known_migrations():
        yield backup
        return
    with _migrated_database(backup, folder) as scratch:
        write_backup(folder / "migrated.zip", alias=scratch.alias, uploads=False)
    with open_backup(folder / "migrated.zip") as migrated:
        yield migrated


@contextmanager
def _migrated_database(backup: Backup, folder: Path) -> Iterator[BaseDatabaseWrapper]:
    """Load the backup into a temporary SQLite file, and apply today's migrations to it."""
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
