"""Writes many rows in few statements, where `bulk_create` would spend its time on objects.

Call these inside a transaction. Columns are named as attributes are, such as `match_id`.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import Any

from boltons.iterutils import chunked_iter
from django.db import connection, models

Row = Sequence[Any]
#: The rows in one of SQLite's statements, each of which takes up to 32,766 values.
SQLITE_BATCH = 500


def insert_rows(
    model: type[models.Model], columns: Sequence[str], rows: Iterable[Row], **shared: Any
) -> None:
    """Insert rows of numbers, text and JSON. Iterating `rows` must not run a query.

    Every other column has one value in all the rows: that in `shared`, or else its default.
    """
    fields = {field.attname: field for field in model._meta.fields}
    others = [name for name in fields if name not in columns and name != "id"]
    if unknown := shared.keys() - set(others):
        raise TypeError(f"{model.__name__} cannot share {', '.join(sorted(unknown))}.")
    same = [
        _prepared(fields[name], shared[name] if name in shared else fields[name].get_default())
        for name in others
    ]
    if as_json := [
        n for n, name in enumerate(columns) if isinstance(fields[name], models.JSONField)
    ]:
        rows = (_with_json(row, as_json) for row in rows)
    names = [_quoted(fields[name].column) for name in (*columns, *others)]
    target = f"{_quoted(model._meta.db_table)} ({', '.join(names)})"
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with connection.wrap_database_errors, cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row((*row, *same))
            return
        selected, marks = ", ".join(["*", *["%s"] * len(same)]), ", ".join(["%s"] * len(columns))
        batches: Iterable[Any] = chunked_iter(rows, SQLITE_BATCH)
        for batch in batches:
            listed = ", ".join([f"({marks})"] * len(batch))
            insert = f"INSERT INTO {target} SELECT {selected} FROM (VALUES {listed})"
            cursor.execute(insert, [*same, *chain.from_iterable(batch)])


def create_rows(
    model: type[models.Model], columns: Sequence[str], rows: Sequence[Row], **shared: Any
) -> list[int]:
    """Do as `insert_rows`, and return the new ids, which rise in the order of the rows."""
    if not rows:
        return []
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(
                "SELECT nextval((SELECT pg_get_serial_sequence(%s, 'id')::regclass))"
                " FROM generate_series(1, %s)",
                [model._meta.db_table, len(rows)],
            )
            ids = sorted(pk for (pk,) in cursor.fetchall())
            numbered = ((pk, *row) for pk, row in zip(ids, rows, strict=True))
            insert_rows(model, ["id", *columns], numbered, **shared)
            return ids
        # SQLite has one writer at a time, so the ids follow each other.
        insert_rows(model, columns, rows, **shared)
        cursor.execute("SELECT last_insert_rowid()")
        (last,) = cursor.fetchone()
        return list(range(last - len(rows) + 1, last + 1))


def update_rows(model: type[models.Model], columns: Sequence[str], rows: Mapping[int, Row]) -> None:
    """Set these columns in the row of each id."""
    if not rows:
        return
    named = {field.attname: field for field in model._meta.fields}
    fields = [named[name] for name in columns]
    changes = ", ".join(f"{_quoted(field.column)} = %s" for field in fields)
    with connection.cursor() as cursor:
        cursor.executemany(
            f"UPDATE {_quoted(model._meta.db_table)} SET {changes} WHERE id = %s",
            [(*map(_prepared, fields, row), pk) for pk, row in rows.items()],
        )


def _with_json(row: Row, places: Sequence[int]) -> Row:
    values = list(row)
    for place in places:
        if values[place] is not None:
            values[place] = json.dumps(values[place])
    return values


def _prepared(field: "models.Field[Any, Any]", value: Any) -> Any:
    return field.get_db_prep_save(value, connection)


def _quoted(name: str) -> str:
    return connection.ops.quote_name(name)
