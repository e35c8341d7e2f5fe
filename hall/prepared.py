"""Queries that the ORM builds once, for the requests that a whole room makes.

Building and compiling a small query costs Django several times what running it does, and
PostgreSQL takes longer to plan it than to answer. Use an ordinary query everywhere else.

    @prepared
    def seats_of(match_id: int) -> QuerySet[Seat]:
        return Seat.objects.filter(match=match_id)

The function is called once, with a placeholder for each argument, so it may only pass them to
the query. It may use `select_related`, `annotate` or `values_list`, but not `prefetch_related`:
see `attach`. This module alone uses Django's undocumented parts.
"""

from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from functools import cache, cached_property
from inspect import signature
from typing import Any, Generic, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.backends.sqlite3.base import FORMAT_QMARK_REGEX
from django.db.models.query import (  # type: ignore[attr-defined]
    FlatValuesListIterable,
    ModelIterable,
    get_related_populators,
)

P = ParamSpec("P")
T = TypeVar("T")

_FIELDS = {int: models.BigIntegerField, str: models.TextField, datetime: models.DateTimeField}


class _Argument(models.Expression):
    def __init__(self, position: int, kind: type) -> None:
        super().__init__(_FIELDS[kind]())
        self.position, self.kind = position, kind

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


class _Statement:
    """A query's SQL, and how to turn its rows into what the query yields."""

    def __init__(self, query: models.QuerySet[Any, Any]) -> None:
        self.query, self.compiler = query, query.query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self.params = self.compiler.as_sql()
        self.converters = self.compiler.get_converters([each[0] for each in self.compiler.select])

    def run(self, values: Sequence[Any]) -> list[Any]:
        connection = connections[DEFAULT_DB_ALIAS]
        params = [
            _adapt(values[each.position], connection) if isinstance(each, _Argument) else each
            for each in self.params
        ]
        with planning_cursor(connection) as cursor:
            cursor.execute(self.sql, params)
            with connection.wrap_database_errors:
                rows = cursor.fetchall()
        if self.converters:
            rows = self.compiler.apply_converters(rows, self.converters)
        return list(map(self.read_row, rows))

    @cached_property
    def read_row(self) -> Callable[[Sequence[Any]], Any]:
        if self.query._iterable_class is FlatValuesListIterable:
            return lambda row: row[0]
        if self.query._iterable_class is not ModelIterable:
            return tuple
        compiler: Any = self.compiler
        own = compiler.klass_info["select_fields"]
        columns = slice(own[0], own[-1] + 1)
        names = [each[0].target.attname for each in compiler.select[columns]]
        related = get_related_populators(compiler.klass_info, compiler.select, DEFAULT_DB_ALIAS)

        def read(row: Sequence[Any]) -> models.Model:
            instance: models.Model = self.query.model.from_db(DEFAULT_DB_ALIAS, names, row[columns])
            for populator in related:
                populator.populate(row, instance)
            for name, position in compiler.annotation_col_map.items():
                setattr(instance, name, row[position])
            return instance

        return read


def _adapt(value: Any, connection: Any) -> Any:
    return connection.ops.adapt_datetimefield_value(value) if isinstance(value, datetime) else value


def planning_cursor(connection: Any) -> Any:
    """Return a cursor for SQL that comes again and again."""
    cursor = connection.cursor()
    if connection.vendor == "postgresql":
        from django.db.backends.postgresql import base

        # It sends the values apart, so that the server keeps a plan.
        cursor.cursor = base.ServerBindingCursor(connection.connection)  # type: ignore[attr-defined]
    else:
        cursor.cursor.convert_query = _with_sqlites_marks
    return cursor


@cache
def _with_sqlites_marks(sql: str, param_names: None = None) -> str:
    return str(FORMAT_QMARK_REGEX.sub("?", sql)).replace("%%", "%")


class Prepared(Generic[P, T]):
    def __init__(self, build: Callable[P, models.QuerySet[Any, T]]) -> None:
        self.build: Callable[..., models.QuerySet[Any, T]] = build

    @cached_property
    def statement(self) -> _Statement:
        kinds = (each.annotation for each in signature(self.build).parameters.values())
        return _Statement(self.build(*(_Argument(*each) for each in enumerate(kinds))))

    def __call__(self, *values: P.args, **_: P.kwargs) -> list[T]:
        # No id is that large, and SQLite would not compare with it.
        if any(isinstance(value, int) and abs(value) >= 2**63 for value in values):
            return []
        return self.statement.run(values)

    def first(self, *values: P.args, **named: P.kwargs) -> T | None:
        return next(iter(self(*values, **named)), None)


def prepared(build: Callable[P, models.QuerySet[Any, T]]) -> Prepared[P, T]:
    return Prepared(build)


def attach(owners: Iterable[models.Model], name: str, rows: Iterable[models.Model]) -> None:
    """Give each owner its rows, as `prefetch_related(name)` would, but without a query."""
    by_owner: dict[int, list[models.Model]] = {}
    for owner in (owners := list(owners)):
        by_owner[owner.pk] = []
    if not owners:
        return
    link = getattr(type(owners[0]), name).field
    for row in rows:
        by_owner.get(getattr(row, link.attname), []).append(row)
    for owner in owners:
        own = by_owner[owner.pk]
        for row in own:
            link.set_cached_value(row, owner)
        loaded = getattr(owner, name).get_queryset()
        loaded._result_cache, loaded._prefetch_done = own, True
        vars(owner).setdefault("_prefetched_objects_cache", {})[name] = loaded
