"""Saves one row with SQL that is written once, for the writes that a whole room makes.

Unlike `Model.save`, these send no signal and take no expressions. See `hall/prepared.py`.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models

from hall.prepared import planning_cursor

M = TypeVar("M", bound=models.Model)
Fields = Sequence["models.Field[Any, Any]"]


def insert(row: M) -> M:
    """Store a new row, and give it its id."""
    sql, fields = _insert(type(row))
    connection = connections[DEFAULT_DB_ALIAS]
    with planning_cursor(connection) as cursor:
        if connection.vendor == "sqlite":  # Before 3.35 it has no RETURNING.
            row.pk = cursor.execute(sql, _values(row, fields, connection)).lastrowid
        else:
            cursor.execute(f"{sql} RETURNING id", _values(row, fields, connection))
            [row.pk] = cursor.fetchone()
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS
    return row


def upsert(row: models.Model, *unique: str) -> None:
    """Store a new row, or overwrite the one that has the same values in the `unique` fields."""
    _write(row, *_upsert(type(row), unique))


def update(row: models.Model, *names: str) -> None:
    """Store these fields of a row that exists, or else all of them."""
    _write(row, *_update(type(row), names))


def _write(row: models.Model, sql: str, fields: Fields) -> None:
    connection = connections[DEFAULT_DB_ALIAS]
    with planning_cursor(connection) as cursor:
        cursor.execute(sql, _values(row, fields, connection))


def _values(row: models.Model, fields: Fields, connection: Any) -> list[Any]:
    return [field.get_db_prep_save(getattr(row, field.attname), connection) for field in fields]


@cache
def _insert(model: type[models.Model]) -> tuple[str, Fields]:
    fields = [field for field in model._meta.fields if field is not model._meta.auto_field]
    marks = ", ".join(["%s"] * len(fields))
    return f'INSERT INTO "{model._meta.db_table}" ({_columns(fields)}) VALUES ({marks})', fields


@cache
def _upsert(model: type[models.Model], unique: tuple[str, ...]) -> tuple[str, Fields]:
    sql, fields = _insert(model)
    target = [field for field in fields if field.name in unique]
    others = ", ".join(f'"{f.column}" = excluded."{f.column}"' for f in fields if f not in target)
    action = f"UPDATE SET {others}" if others else "NOTHING"
    return f"{sql} ON CONFLICT ({_columns(target)}) DO {action}", fields


@cache
def _update(model: type[models.Model], names: tuple[str, ...]) -> tuple[str, Fields]:
    own = {field.name: field for field in model._meta.fields if not field.primary_key}
    fields, key = [own[name] for name in names or own], model._meta.pk
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    return f'UPDATE "{model._meta.db_table}" SET {changes} WHERE "{key.column}" = %s', [
        *fields,
        key,
    ]


def _columns(fields: Fields) -> str:
    return ", ".join(f'"{field.column}"' for field in fields)
