"""Loads a backup's rows into a database that has had the same migrations."""

from itertools import islice
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Field, JSONField, Model

from backups.manifest import stored_fields
from backups.reading import Backup, damaged_backup
from files.errors import UnreadableInput
from hall.migrating import models_after

_BATCH = 2000


def load_rows(backup: Backup, database: BaseDatabaseWrapper) -> None:
    """Replace every row of the database, in one transaction."""
    models = models_after(backup.manifest.migrations)
    if odd := sorted(set(models) ^ set(backup.manifest.tables)):
        raise damaged_backup(f"its tables do not fit its migrations ({odd[0]})")
    try:
        with transaction.atomic(database.alias), database.cursor() as cursor:
            for statement in database.ops.sql_flush(no_style(), list(models)):
                cursor.execute(statement)
            # Django's foreign keys are checked on commit, so the order of tables is free.
            for model in models.values():
                _load_table(backup, model, database)
            database.check_constraints()
            for statement in database.ops.sequence_reset_sql(no_style(), list(models.values())):
                cursor.execute(statement)
    except IntegrityError as error:
        raise damaged_backup(str(error).partition("\n")[0].rstrip(".")) from error


def _load_table(backup: Backup, model: type[Model], database: BaseDatabaseWrapper) -> None:
    """Insert with plain SQL, since `save` and `bulk_create` would reset `auto_now` fields."""
    table, by_column, quote = model._meta.db_table, stored_fields(model), database.ops.quote_name
    columns = backup.manifest.tables[table].columns
    if sorted(columns) != sorted(by_column):
        raise damaged_backup(f"the columns of {table} do not fit its migrations")
    fields = [by_column[column] for column in columns]
    names, marks = ", ".join(map(quote, columns)), ", ".join(["%s"] * len(columns))
    insert = f"INSERT INTO {quote(table)} ({names}) VALUES ({marks})"
    rows = (
        [_database_value(value, field, database) for value, field in zip(row, fields, strict=True)]
        for row in backup.rows(table)
    )
    try:
        with database.cursor() as cursor:
            while batch := list(islice(rows, _BATCH)):
                cursor.executemany(insert, batch)
    except (DataError, OverflowError, TypeError, ValidationError, ValueError) as error:
        cause = " ".join(getattr(error, "messages", [str(error)])).partition("\n")[0]
        raise UnreadableInput(
            f"{database.display_name} cannot hold a row of {table}: {cause}"
        ) from error


def _database_value(
    value: object, field: "Field[object, object]", database: BaseDatabaseWrapper
) -> Any:
    # In a JSON column that cannot be NULL, None is JSON's own null.
    if value is None and (field.null or not isinstance(field, JSONField)):
        return None
    return field.get_db_prep_value(field.to_python(value), database)
