"""What a search reads of a card, and how the database gets at it."""

from typing import Any

from django.db.models import Func, IntegerField, TextField

from files.names import fold
from games.core.cards import CardT
from games.core.schema import CardSchema, Column

#: The one number by which a game sorts its cards, whatever its columns for costs are like.
TOTAL_COST = Column("total_cost", "number", "All its costs as one number.", aliases=("mv", "cmc"))


def searchable(schema: CardSchema[CardT], card: CardT) -> dict[str, Any]:
    """The fields of `models.Card` that follow the present version."""
    facts = {
        column.name: _fact(column, value)
        for column in schema.columns
        if column.name not in ("name", "text")
        and (value := getattr(card, column.name)) not in (None, "", ())
    }
    if (cost := schema.cost(card)) is not None:
        facts[TOTAL_COST.name] = cost
    return {
        "name": card.name,
        "sample": card.sample,
        "manual": bool(card.manual),
        "words": fold(card.text),
        "facts": facts,
    }


def number_columns(schema: CardSchema[Any]) -> dict[str, Column]:
    """What cards can be compared and sorted by."""
    own = {column.name: column for column in schema.columns if column.kind == "number"}
    return {"cost": TOTAL_COST} | own


def marked(choice: str) -> str:
    """So that "ward" is not found in "steward"."""
    return f"|{fold(choice)}|"


def _fact(column: Column, value: Any) -> int | str:
    if column.kind == "number":
        return int(value)
    return "".join(map(marked, value)) if column.kind == "choices" else fold(str(value))


class Fact(Func):
    """One column's value. Django's own key transform would parse the JSON three times a row."""

    @classmethod
    def of(cls, column: Column) -> "Fact":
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
