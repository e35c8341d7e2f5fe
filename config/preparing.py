"""Making a hall ready to open. Every step is safe to repeat."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection

from cards.services.samples import install_samples
from config.locks import Held, exclusive
from config.schema import applied_migrations, pending_migrations, unknown_migrations

_ADVISORY_LOCK = int.from_bytes(b"mythhall")


def prepare() -> None:
    with _alone():
        if unknown := unknown_migrations(applied_migrations(connection)):
            raise CommandError(
                f"A newer Mythhall has changed this database (migration {unknown[0]}). "
                "Upgrade, or restore an older backup into an empty hall.",
                returncode=2,
            )
        if pending_migrations(connection):
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
        install_samples()


@contextmanager
def sole_user(refusal: str) -> Iterator[None]:
    """One `serve` or `restore` at a time has the embedded database. PostgreSQL is for sharing."""
    with ExitStack() as stack:
        if settings.EMBEDDED_DATABASE:
            try:
                stack.enter_context(exclusive(settings.DATA_DIR / "serve.lock", wait=1))
            except Held as error:
                raise CommandError(refusal, returncode=2) from error
        yield


@contextmanager
def _alone() -> Iterator[None]:
    """Of several processes that start together, one prepares the hall and the others wait."""
    if connection.vendor == "sqlite":
        with exclusive(settings.DATA_DIR / "setup.lock"):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_ADVISORY_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_ADVISORY_LOCK])
