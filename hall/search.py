"""The `folded_contains` lookup, with which every search compares text as `normalize_name` does.

Django's `icontains` heeds accents and apostrophes, and on SQLite the case of all but A to Z.
"""

import unicodedata
from functools import cache
from typing import Any

from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Lookup

from files.names import INVISIBLE, LOOKALIKES, PLAIN_LETTERS, normalize_name

#: No alphabet with capital letters comes after this code point.
_LAST_CASED = 0x1E943


class FoldedContains(Lookup[Any]):
    lookup_name = "folded_contains"
    prepare_rhs = False
    #: How the folded column is compared with the key.
    on_sqlite, on_postgresql = "instr({}, %s) > 0", "strpos({}, %s) > 0"

    def as_sqlite(self, compiler: Any, connection: BaseDatabaseWrapper) -> tuple[str, Any]:
        column, params = self.process_lhs(compiler, connection)
        return self.on_sqlite.format(f"normalize_name({column})"), (
            *params,
            normalize_name(self.rhs),
        )

    def as_postgresql(self, compiler: Any, connection: BaseDatabaseWrapper) -> tuple[str, Any]:
        """Fold in plain SQL: `unaccent` is an extension, and `lower` depends on the locale."""
        column, params = self.process_lhs(compiler, connection)
        key = normalize_name(self.rhs)
        # A letter that folds to none of the key's cannot be part of a match.
        folds = {old: new for old, new in _letter_folds().items() if set(new) & set(key)}
        single = {old: new for old, new in folds.items() if len(new) == 1}
        sql = f"regexp_replace(normalize(translate({column}, %s, %s), NFKD), %s, '', 'g')"
        sql = f"regexp_replace(translate({sql}, %s, %s), '\\s+', ' ', 'g')"
        values = [*params, "".join(LOOKALIKES), "".join(LOOKALIKES.values())]
        values += [f"[\u0300-\u036f{INVISIBLE}]", "".join(single), "".join(single.values())]
        for old in sorted(folds.keys() - single.keys()):
            sql = f"replace({sql}, %s, %s)"
            values += [old, folds[old]]
        return self.on_postgresql.format(sql), (*values, key)


class FoldedExact(FoldedContains):
    lookup_name = "folded_exact"
    on_sqlite = on_postgresql = "{} = %s"


def folded(*fields: str) -> tuple[str, ...]:
    """Return `search_fields` for a page of /admin/."""
    return tuple(f"{field}__{FoldedContains.lookup_name}" for field in fields)


def add_sqlite_function(connection: BaseDatabaseWrapper, **kwargs: Any) -> None:
    if connection.vendor == "sqlite":
        connection.connection.create_function(
            "normalize_name", 1, lambda text: text and normalize_name(text), deterministic=True
        )


@cache
def _letter_folds() -> dict[str, str]:
    """Return what `normalize_name` makes of each letter that Unicode does not take apart."""
    letters = (c for c in map(chr, range(_LAST_CASED + 1)) if c != c.casefold())
    whole = (c for c in (*letters, *PLAIN_LETTERS) if unicodedata.is_normalized("NFKD", c))
    return {letter: normalize_name(letter) for letter in whole}
