"""The unofficial sample set and decks that ship with a game.

`samples/cards.csv` is a card sheet. Each file of `samples/decks/` is a title, a blank line, lines
such as `4 Name`, and perhaps a `Sideboard` heading with more. `samples/presets/` may hold further
decks of that shape, which are only dealt online and in the lab.
"""

import csv
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Generic

from msgspec.structs import replace

from games.core.cards import CardT, MemoryCatalog, PrintingData
from games.core.schema import CardSchema

SAMPLE_SET = "SAMPLE"


@dataclass(frozen=True)
class SampleDeck:
    name: str
    #: The list as a player would paste it.
    text: str
    #: One name for each copy of a card.
    main: tuple[str, ...]
    sideboard: tuple[str, ...]


class SampleSet(Generic[CardT]):
    def __init__(self, folder: Path, schema: CardSchema[CardT]) -> None:
        self.sheet = folder / "cards.csv"
        self._folder = folder
        self._schema = schema

    @cached_property
    def printings(self) -> list[tuple[CardT, PrintingData]]:
        schema = self._schema
        with self.sheet.open(encoding="utf-8", newline="") as file:
            rows = [(schema.read_columns(row), row) for row in csv.DictReader(file)]
        known = MemoryCatalog(card for card, _ in rows).known_words()
        cards = [(replace(schema.compile(card, known), sample=True), row) for card, row in rows]
        return [(card, schema.read_printing(row, SAMPLE_SET)) for card, row in cards]

    @cached_property
    def catalog(self) -> MemoryCatalog[CardT]:
        return MemoryCatalog((card for card, _ in self.printings), printings=self.printings)

    @cached_property
    def decks(self) -> list[SampleDeck]:
        return self._decks_in("decks")

    @cached_property
    def extra_presets(self) -> list[SampleDeck]:
        return self._decks_in("presets")

    def _decks_in(self, folder: str) -> list[SampleDeck]:
        paths = sorted(self._folder.glob(f"{folder}/*.txt"))
        return [_read_deck(path.read_text(encoding="utf-8")) for path in paths]


def _read_deck(text: str) -> SampleDeck:
    title, _, rest = text.partition("\n")
    main, _, sideboard = rest.partition("\nSideboard\n")
    return SampleDeck(title, text, _names(main), _names(sideboard))


def _names(lines: str) -> tuple[str, ...]:
    counted = (line.split(" ", 1) for line in lines.splitlines() if line)
    return tuple(name for count, name in counted for _ in range(int(count)))
