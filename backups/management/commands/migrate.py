from typing import Any

from django.conf import settings
from django.core.management.commands import migrate
from django.db import connection

from backups.writing import write_safety_backup
from hall.migrating import applied_migrations, has_pending_migrations


class Command(migrate.Command):
    """Django's `migrate`, which first backs up the embedded database."""

    def handle(self, *args: Any, **options: Any) -> None:
        only_looks = options["plan"] or options["check_unapplied"]
        may_go_back = bool(options["app_label"])
        if (
            settings.EMBEDDED_DATABASE
            and not only_looks
            and applied_migrations(connection)
            and (may_go_back or has_pending_migrations(connection))
        ):
            self.stderr.write(f"Backed up to {write_safety_backup('migration')} before migrating.")
        super().handle(*args, **options)
