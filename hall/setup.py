"""Prepares a hall: migrations, then the rows that every hall starts with. It is safe to repeat."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection

from files.locks import LockHeld, file_lock
from hall.hooks import Hook
from hall.migrating import applied_migrations, has_pending_migrations, unknown_migrations

#: Called once the tables are up to date. Apps add what every hall starts with.
database_ready: Hook[[], object] = Hook()

_ADVISORY_LOCK = int.from_bytes(b"mythhall")


def prepare_hall() -> None:
    with _setup_lock():
        if unknown := unknown_migrations(applied_migrations(connection)):
            raise CommandError(
                f"A newer Mythhall has changed this database (migration {unknown[0]}). "
                "Upgrade, or restore an older backup into an empty hall.",
                returncode=2,
            )
        if has_pending_migrations(connection):
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
        database_ready()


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
def _setup_lock() -> Iterator[None]:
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
