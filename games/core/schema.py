"""A game's card columns: how the cells of a sheet or a form become a card, and back."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, Generic, Literal, NamedTuple

from files.names import clean_text, did_you_mean, normalize_name, similar_names
from files.numbers import parse_integer
from games.core.cards import CardT, PrintingData, PrintingKind
from games.core.language.text import KnownWords, UnreadSentence

NOTHING_KNOWN = KnownWords()
MAX_NAME_LENGTH = 120
MAX_TEXT_LENGTH = 2000
_BLANKS = frozenset({"", "-", "n/a", "none"})


class BadCard(ValueError):
    """The cells do not make a valid card. `problems` has a message for each column at fault."""

    def __init__(self, problems: Mapping[str, str]) -> None:
        super().__init__(" ".join(f"{column}: {why}" for column, why in problems.items()))
        self.problems = dict(problems)


@dataclass(frozen=True)
class CardColumn:
    name: str
    kind: Literal["line", "text", "number", "choice", "choices"]
    help: str
    default: Any = None
    required: bool = False
    choices: tuple[str, ...] = ()
    #: Other spellings, normalized, each with the choice that it means.
    synonyms: Mapping[str, str] = field(default_factory=dict, hash=False)
    #: Other headings that people give this column, and its short keys in a search.
    aliases: tuple[str, ...] = ()
    least: int = 0
    most: int = 99

    @cached_property
    def read(self) -> Callable[[str], Any]:
        """Return a cached `_read`, since a large sheet repeats the same few cells."""
        return lru_cache(maxsize=256)(self._read)

    def _read(self, cell: str) -> Any:
        """Return the cell's value, or raise ValueError with the cause."""
        if self.kind == "text":
            cell = "" if normalize_name(cell) in _BLANKS else cell
            return self._within_length(
                "\n".join(map(clean_text, cell.strip().splitlines())), MAX_TEXT_LENGTH
            )
        cell = clean_text(cell)
        if not cell or (self.kind != "line" and normalize_name(cell) in _BLANKS):
            if self.required:
                raise ValueError("This is required.")
            return {"line": "", "choices": ()}.get(self.kind, self.default)
        match self.kind:
            case "number":
                return self._number(cell)
            case "choice":
                return self._choice(cell)
            case "choices":
                return self._choices(cell)
        return self._within_length(cell, MAX_NAME_LENGTH)

    def write(self, value: Any) -> str:
        if self.kind == "choices":
            return ", ".join(value)
        return "" if value is None else str(value)

    def _within_length(self, text: str, limit: int) -> str:
        if len(text) > limit:
            raise ValueError(f"This is {len(text):,} characters long; the limit is {limit:,}.")
        return text

    def _number(self, cell: str) -> int:
        number = parse_integer(cell)
        if number is None or not self.least <= number <= self.most:
            raise ValueError(f'"{cell}" is not a whole number from {self.least} to {self.most}.')
        return number

    def _choice(self, cell: str) -> str:
        if choice := self._spellings.get(_spelling_key(cell)):
            return choice
        raise ValueError(
            f'"{cell}" is not one of {", ".join(self.choices)}.'
            + did_you_mean(similar_names(cell, self.choices, limit=1))
        )

    def _choices(self, cell: str) -> tuple[str, ...]:
        words: list[str] = []
        for part in re.split(r"[,;/|+&]| and ", cell.rstrip(".")):
            words += [part] if _spelling_key(part) in self._spellings else part.split()
        chosen = {self._choice(word) for word in words}
        return tuple(choice for choice in self.choices if choice in chosen)

    @cached_property
    def _spellings(self) -> dict[str, str]:
        spellings = {choice: choice for choice in self.choices} | dict(self.synonyms)
        return {_spelling_key(spelling): choice for spelling, choice in spellings.items()}


def _spelling_key(word: str) -> str:
    return re.sub(r"[ _-]", "", normalize_name(word))


NAME = CardColumn("name", "line", "The card's name.", required=True, aliases=("card", "card name"))
TEXT = CardColumn(
    "text", "text", "The rules text, as printed.", aliases=("o", "rules text", "rule text", "rules")
)


def read_cells(columns: Iterable[CardColumn], cells: Mapping[str, str]) -> dict[str, Any]:
    values, problems = {}, {}
    for column in columns:
        try:
            values[column.name] = column.read(cells.get(column.name, ""))
        except ValueError as error:
            problems[column.name] = str(error)
    if problems:
        raise BadCard(problems)
    return values


@dataclass(frozen=True)
class CardFace:
    """The text shown on each part of a card when a page draws it."""

    cost: str = ""
    type_line: str = ""
    keywords: tuple[str, ...] = ()
    stats: str = ""
    #: A word for the stylesheet to tint the frame by: a type, faction, pantheon or suit.
    tint: str = ""
    #: The rank and suit of a card that is drawn as a playing card, such as `("queen", "hearts")`.
    #: A joker is `("joker", "bright")` or `("joker", "dark")`.
    playing_card: tuple[str, str] | None = None


class ProgramText(NamedTuple):
    """The result of reading a card's text, in the form that a match record stores."""

    program: str = ""
    manual: str = ""
    #: The sentences that are left to the players, a line each.
    unread: str = ""


class CardSchema(ABC, Generic[CardT]):
    card_type: type[CardT]
    #: The card's own columns, each named for a field of `card_type`.
    columns: tuple[CardColumn, ...]
    rarities: tuple[str, ...] = ("common",)
    rarity_synonyms: Mapping[str, str] = {}
    #: What players call the number that `cost` gives.
    cost_name: str = "cost"

    @abstractmethod
    def build(self, values: dict[str, Any]) -> CardT:
        """Return the card with these column values, its text not yet read, or raise BadCard."""

    def compile(self, card: CardT, known: KnownWords) -> CardT:
        """Return the card with its text read by the current grammar."""
        return card

    def program_text(self, card: CardT) -> ProgramText:
        return ProgramText()

    def with_program_text(self, card: CardT, stored: ProgramText) -> CardT:
        """Return the card with a stored program. Raise NotUnderstood if it is invalid."""
        return card

    def unread(self, card: CardT) -> tuple[UnreadSentence, ...]:
        """Return the sentences that the players must apply themselves."""
        return ()

    def nearest_wording(self, card: CardT, sentence: str, known: KnownWords) -> str:
        """Suggest a wording that the hall can read, for a sentence that it cannot."""
        return ""

    @abstractmethod
    def face(self, card: CardT) -> CardFace: ...

    def explain(self, card: CardT) -> list[str]:
        """Return the card's program in English ("Plays as"), one line for each ability."""
        return []

    def cost(self, card: CardT) -> int | None:
        """Return the number by which a deck's cards are sorted and charted."""
        return None

    @cached_property
    def printing_columns(self) -> tuple[CardColumn, ...]:
        return (
            CardColumn(
                "rarity", "choice", "The rarity of this printing.", self.rarities[0],
                choices=self.rarities, synonyms=self.rarity_synonyms, aliases=("r",),
            ),
            CardColumn(
                "printing", "choice", "The kind of printing.", PrintingKind.STANDARD.value,
                choices=tuple(kind.value for kind in PrintingKind),
                synonyms={"promotional": "promo", "test": "test print", "normal": "standard"},
            ),
            CardColumn("number", "line", "Its number in the set.",
                       aliases=("collector number", "no")),
        )  # fmt: skip

    def read(self, cells: Mapping[str, str], known: KnownWords = NOTHING_KNOWN) -> CardT:
        return self.compile(self.read_columns(cells), known)

    def read_columns(self, cells: Mapping[str, str]) -> CardT:
        """Return the card with its text unread, since the text may name other new cards."""
        return self.build(read_cells(self.columns, cells))

    def write(self, card: CardT) -> dict[str, str]:
        return {column.name: column.write(getattr(card, column.name)) for column in self.columns}

    def read_printing(self, cells: Mapping[str, str], set_code: str) -> PrintingData:
        values = read_cells(self.printing_columns, cells)
        kind = PrintingKind(values["printing"])
        return PrintingData(
            set=set_code, number=values["number"], rarity=values["rarity"], kind=kind
        )
