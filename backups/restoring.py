"""Replaces a hall's data with a backup's."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.utils import ConnectionHandler

from backups.folder import new_backup_path
from backups.loading import load_rows
from backups.manifest import Manifest
from backups.reading import Backup, open_backup
from backups.selectors import hall_is_in_use
from backups.writing import write_backup, write_own_backup
from feed.services.webhooks import pause_restored_webhooks
from files.errors import UnreadableInput
from files.locks import file_lock
from hall import steady
from hall.damage import UnusableDatabase, database_file, log_files
from hall.migrating import known_migrations, migrate, one_transaction
from hall.setup import (
    create_database_file,
    ensure_usable,
    has_tables,
    prepare_hall,
    setup_lock,
    sole_use_of_database,
    update_tables,
)

_SCRATCH = "scratch"


def check_backup(path: Path) -> Manifest:
    """Restore the backup into a temporary database, to prove that it can be restored."""
    with (
        open_backup(path) as backup,
        _workspace("checking") as folder,
        _migrated_database(backup, folder),
    ):
        return backup.manifest


def restore_backup(path: Path, *, replace: bool) -> tuple[Manifest, Path | None]:
    """Return the backup's manifest, and the path at which the replaced data is kept."""
    with (
        open_backup(path) as backup,
        sole_use_of_database("The hall is open. Close `serve` before restoring."),
        setup_lock(),
        _workspace("restoring") as folder,
    ):
        try:
            kept, usable = _back_up_what_is_here(replace=replace), True
        except UnusableDatabase as error:
            _ensure_may_set_aside(error.problem, replace=replace)
            kept, usable = None, False
        backup.unpack_uploads(folder / "uploads")
        # A database is set aside only once the backup has proved that it loads.
        with _upgraded_backup(backup, folder, prove=not usable) as current:
            if not usable:
                kept = _set_aside()
            _replace_data(current, folder / "uploads")
        # With no database to keep, nothing has a copy of the uploads that were here.
        if kept:
            _delete_other_uploads(backup.manifest.uploads)
    ContentType.objects.clear_cache()
    prepare_hall()
    return backup.manifest, kept


def _back_up_what_is_here(*, replace: bool) -> Path | None:
    """Back up the hall that is to be replaced, unless it holds nothing."""
    ensure_usable()
    try:
        if not _holds_data():
            return None
        if replace:
            return write_own_backup("before-restore")
    except (DatabaseError, ValueError) as error:  # such as a lost column, or a date that is none
        cause = str(error).partition("\n")[0]
        raise UnusableDatabase(f"The database cannot be read: {cause}.", otherwise="") from error
    raise UnreadableInput(
        "This hall already holds data, so nothing was restored. "
        "Add --replace to back it up and then replace it."
    )


def _ensure_may_set_aside(problem: str, *, replace: bool) -> None:
    if not database_file():
        raise UnreadableInput(f"{problem} Or restore into an empty database.")
    if not replace:
        raise UnreadableInput(f"{problem} Add --replace to set it aside, and restore in its place.")


def _holds_data() -> bool:
    if not has_tables():
        return False
    update_tables()
    return hall_is_in_use()


def _set_aside() -> Path:
    """Move the database to a new folder among the backups, with a copy of the uploads."""
    folder, database = new_backup_path("set-aside"), database_file()
    assert database
    folder.mkdir(mode=0o700)
    if Path(settings.MEDIA_ROOT).exists():
        shutil.copytree(settings.MEDIA_ROOT, folder / "uploads")
    connection.close()
    for file in [*log_files(database), database]:
        shutil.move(file, folder)
    return folder


def _replace_data(backup: Backup, uploads: Path) -> None:
    """Load the rows and add the uploads. A kill leaves the rows as they were, with their files."""
    create_database_file()
    with one_transaction(connection):
        migrate(connection, known_migrations())
        if connection.vendor == "postgresql":
            # A migration makes some foreign keys immediate. This defers them all again.
            connection.check_constraints()
        load_rows(backup, connection)
        pause_restored_webhooks()
        for source in [path for path in uploads.rglob("*") if path.is_file()]:
            target = Path(settings.MEDIA_ROOT) / source.relative_to(uploads)
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.move(source, target)


def _delete_other_uploads(wanted: list[str]) -> None:
    root = Path(settings.MEDIA_ROOT)
    for path in {path for path in root.rglob("*") if path.is_file()} - {root / n for n in wanted}:
        path.unlink()


@contextmanager
def _workspace(name: str) -> Iterator[Path]:
    """Make a temporary folder on the uploads' disk, so that a rename can put them in place."""
    folder = settings.DATA_DIR / f".{name}"
    with file_lock(settings.DATA_DIR / f"{name}.lock"):
        shutil.rmtree(folder, ignore_errors=True)  # a killed run leaves a whole copy of a hall
        folder.mkdir(mode=0o700)
        try:
            yield folder
        finally:
            shutil.rmtree(folder)


@contextmanager
def _upgraded_backup(backup: Backup, folder: Path, *, prove: bool) -> Iterator[Backup]:
    if not prove and sorted(backup.manifest.migrations) == known_migrations():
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
        # Migrations ask for the time, and the hall's own database may be empty or damaged.
        with steady.without_mark():
            migrate(scratch, backup.manifest.migrations)
            load_rows(backup, scratch)
            # The command, unlike the executor, also renames content types and adds permissions.
            call_command("migrate", database=_SCRATCH, verbosity=0, skip_checks=True)
        yield scratch
    finally:
        scratch.close()
        del connections[_SCRATCH]
