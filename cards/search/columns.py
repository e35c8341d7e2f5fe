from typing import Any

from django.db.models import Func, IntegerField, TextField

from cards.search import tags
from files.names import normalize_name
from games.core.cards import CardT
from games.core.language.text import kinds_in
from games.core.schema import CardColumn, CardSchema

#: A card's total cost, whichever cost columns its game has.
TOTAL_COST = CardColumn(
    "total_cost", "number", "All its costs as one number.", aliases=("mv", "cmc")
)
#: A bare word or a `type:` term also searches this column.
SPECIES = "species"


def search_fields(schema: CardSchema[CardT], card: CardT) -> dict[str, Any]:
    """Return the fields of `models.Card` that are copied from its current version."""
    facts: dict[str, int | str] = {}
    chosen: list[tags.Tag] = []
    for column in schema.columns:
        value = getattr(card, column.name)
        if column.name in ("name", "text") or value in (None, "", ()):
            continue
        if column.kind == "choices":
            chosen += ((column.name, each) for each in value)
        elif column.kind == "choice":
            chosen.append((column.name, value))
        elif column.kind == "number":
            facts[column.name] = int(value)
        else:
            facts[column.name] = normalize_name(str(value))
        if column.name == SPECIES:
            chosen += ((SPECIES, kind) for kind in kinds_in(value))
    if (cost := schema.cost(card)) is not None:
        facts[TOTAL_COST.name] = cost
    return {
        "name": card.name,
        "sample": card.sample,
        "manual": bool(card.manual),
        "words": normalize_name(card.text),
        "chosen": tags.encode(chosen),
        "facts": facts,
    }


def number_columns(schema: CardSchema[Any]) -> dict[str, CardColumn]:
    own = {column.name: column for column in schema.columns if column.kind == "number"}
    return {"cost": TOTAL_COST} | own


class ColumnValue(Func):
    """A value in `Card.facts`. Django's key transform would parse the JSON three times per row."""

    @classmethod
    def of(cls, column: CardColumn) -> "ColumnValue":
        return cls(column.name, numeric=column.kind == "number")

    def __init__(self, key: str, *, numeric: bool) -> None:
        self.key, self.numeric = key, numeric
        super().__init__("facts", output_field=IntegerField() if self.numeric else TextField())

    def as_sqlite(self, compiler: Any, connection: Any, **extra: Any) -> tuple[str, Any]:
        facts, params = compiler.compile(self.source_expressions[0])
        return f"json_extract({facts}, %s)", (*params, f"$.{self.key}")

    def as_postgresql(self, compiler: Any, connection: Any, **extra: Any) -> tuple[str, Any]:
        facts, params = compiler.compile(self.source_expressions[0])
        return f"({facts} ->> %s){'::integer' if self.numeric else ''}", (*params, self.key)
