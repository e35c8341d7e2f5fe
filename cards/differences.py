from collections.abc import Iterable, Mapping
from typing import NamedTuple

from games.core.cards import PrintingData


class CardDifference(NamedTuple):
    column: str
    before: str
    after: str

    @property
    def label(self) -> str:
        return self.column.replace("_", " ")

    def __str__(self) -> str:
        before, after = (f'"{cell}"' if cell else "blank" for cell in (self.before, self.after))
        return f"{self.label} was {before} and is now {after}"


def differences(before: Mapping[str, str], after: Mapping[str, str]) -> list[CardDifference]:
    return [
        CardDifference(key, before[key], cell) for key, cell in after.items() if before[key] != cell
    ]


def describe_differences(found: Iterable[CardDifference]) -> str:
    words = "; ".join(map(str, found))
    return f"Its {words}." if words else ""


def printing_cells(printing: PrintingData) -> dict[str, str]:
    return {"rarity": printing.rarity, "printing": printing.kind.value, "number": printing.number}
