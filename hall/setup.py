"""Prepares a hall: migrations, then the rows that every hall starts with. It is safe to repeat."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection

from files.atomic import write_atomically
from files.locks import LockHeld, file_lock
from hall.cli import command_line
from hall.damage import UnusableDatabase, database_file, ensure_undamaged, has_backups, log_files
from hall.hooks import Hook
from hall.migrating import applied_migrations, has_pending_migrations, unknown_migrations
from hall.sharing import forget_what_is_shared

#: Called once the tables are up to date. Apps add what every hall starts with.
database_ready: Hook[[], object] = Hook()

_ADVISORY_LOCK = int.from_bytes(b"mythhall")


def prepare_hall(*, may_start_over: bool = False) -> None:
    """Check the database, and make it or bring it up to date.

    If it has gone while its backups remain, only `may_start_over` makes an empty one.
    """
    with setup_lock():
        ensure_usable()
        if settings.EMBEDDED_DATABASE and not (may_start_over or has_tables()) and has_backups():
            raise UnusableDatabase(
                f"The database {database_file()} is missing or blank, but this hall has backups.",
                otherwise=f"If it uses PostgreSQL, set DATABASE_URL. To start an empty hall, run "
                f"`{command_line('setup')}`.",
            )
        create_database_file()
        update_tables()
        forget_what_is_shared()
        database_ready()


def ensure_usable() -> None:
    """Refuse a database that is damaged, another user's, or changed by a newer release."""
    path = database_file()
    if path and path.exists() and not os.access(path, os.R_OK | os.W_OK):
        problem = f"This user may not read and write the database {path}."
        raise CommandError(f"{problem} Change its owner or its permissions.", returncode=2)
    ensure_undamaged()
    if not has_tables():
        return
    applied = applied_migrations(connection)
    if unknown := unknown_migrations(applied):
        raise UnusableDatabase(
            f"A newer Mythhall has changed this database (migration {unknown[0]}). Upgrade.",
            otherwise="It must be a backup from before that upgrade.",
        )
    tables = connection.introspection
    missing = set(tables.django_table_names()) - set(tables.table_names())
    if missing and not has_pending_migrations(connection):
        raise UnusableDatabase(
            f"The database {path or 'of DATABASE_URL'} has lost its table {min(missing)}.",
            otherwise="Nothing that it still holds is deleted.",
        )


def has_tables() -> bool:
    """Return whether any migration has been applied. This creates no file."""
    path = database_file()
    return (path is None or path.exists()) and bool(applied_migrations(connection))


def create_database_file() -> None:
    """Create a missing SQLite file so that it is private, and never empty, which means damage."""
    if (path := database_file()) and not path.exists():
        for stale in log_files(path):
            stale.unlink()
        with closing(sqlite3.connect(":memory:")) as blank, write_atomically(path) as file:
            blank.execute("VACUUM")  # writes the header
            file.write(blank.serialize())


def update_tables() -> None:
    if has_pending_migrations(connection):
        # Release 0.1.0 could be killed after it made an app's tables and before it recorded that.
        begun = bool(connection.introspection.table_names())
        call_command(
            "migrate", verbosity=0, interactive=False, skip_checks=True, fake_initial=begun
        )


@contextmanager
def sole_use_of_database(refusal: str) -> Iterator[None]:
    """Refuse a second `serve` or `restore` on the embedded database. PostgreSQL can be shared."""
    with ExitStack() as stack:
        if settings.EMBEDDED_DATABASE:
            try:
                stack.enter_context(file_lock(settings.DATA_DIR / "serve.lock", wait=1))
            except LockHeld as error:
                raise CommandError(refusal, returncode=2) from error
        yield


@contextmanager
def setup_lock() -> Iterator[None]:
    """Let one process prepare the hall, while others that started with it wait."""
    if connection.vendor == "sqlite":
        with file_lock(settings.DATA_DIR / "setup.lock"):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_ADVISORY_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_ADVISORY_LOCK])
