"""Reads many pairs of numbers as one row, for the event loop.

SQLite gives up the GIL at each row, and in a busy process it takes a while to get back.
"""

from typing import Any

from django.db.models import Aggregate, QuerySet, TextField, Value
from django.db.models.functions import Concat


class _Joined(Aggregate):
    function = "GROUP_CONCAT"
    output_field = TextField()

    def as_postgresql(self, compiler: Any, connection: Any) -> Any:
        return self.as_sql(compiler, connection, function="STRING_AGG")


def read_pairs(rows: QuerySet[Any], key: str, value: str) -> dict[int, int]:
    """Return what `dict(rows.values_list(key, value))` would."""
    pair = Concat(key, Value(" "), value, output_field=TextField())
    text = rows.aggregate(joined=_Joined(pair, Value(" ")))["joined"] or ""
    numbers = list(map(int, text.split()))
    return dict(zip(numbers[::2], numbers[1::2], strict=True))
