"""Reads Magic Set Editor 2 sets: `key: value` lines, nested by indentation."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from cards.importing.card_file import CardFile, FolderReader, table_of_objects
from cards.importing.magic import with_equipment_subtype, with_loyalty
from files.archives import ensure_inside
from files.errors import UnreadableInput
from files.sheets import MAX_SHEET_BYTES
from files.text import decode, numbered_lines

MAX_INCLUDE_DEPTH = 10
MAX_LINES = 1_000_000

_START = re.compile(r"^(mse[ _]version:|card:[ \t]*\n[ \t]+\S)", re.MULTILINE | re.IGNORECASE)
_INCLUDE = re.compile(r"include[ _]file:(.*)", re.IGNORECASE)
_SOFT_SEPARATOR = re.compile(r"<sep-soft>.*?(</sep-soft>|\Z)", re.DOTALL)
_TAG = re.compile(r"<[^<>]*>")
#: The fields that the program fills in on a blank card.
_ON_A_NEW_CARD = re.compile(r"has_styling|stylesheet\w*|time_\w+|rarity|\w+_color|extra_data")
_LEVEL_TEXT = re.compile(r"level_[0-9]+_text")
_IMAGE_FILE = re.compile(r'local_image_file\("(.*)"\)')


class _Line(NamedTuple):
    #: The line number in the file `set`. Included lines get the number of the include.
    number: int
    indent: int
    text: str


@dataclass
class _Block:
    line: int
    key: str
    value: str
    inner: list[_Line] = field(default_factory=list)

    @property
    def text(self) -> str:
        """The value and its further lines, without their markup."""
        marked = "\n".join([self.value, *(line.text for line in self.inner)])
        plain = _TAG.sub("", _SOFT_SEPARATOR.sub("", marked)).replace("\x01", "<").strip()
        return image[1] if (image := _IMAGE_FILE.fullmatch(plain)) else plain

    @property
    def fields(self) -> dict[str, str]:
        return {block.key: block.text for block in _blocks(iter(self.inner))}


def is_mse(text: str) -> bool:
    return bool(_START.search(text))


def read_mse(data: bytes, folder: FolderReader | None) -> CardFile:
    cards, title, blanks = [], "", 0
    for block in _blocks(_Includer(folder).lines(data)):
        if block.key == "card":
            fields = block.fields
            if any(text for key, text in fields.items() if not _ON_A_NEW_CARD.fullmatch(key)):
                cards.append(
                    (block.line, with_equipment_subtype(with_loyalty(_with_levels(fields))))
                )
            else:
                blanks += 1
        elif block.key == "set_info":
            title = block.fields.get("title", "")
    notes = [f"Cards that are still blank are left out: {blanks:,}."] if blanks else []
    if halved := sum(bool(fields.get("name_2")) for _, fields in cards):
        notes.append(f"Cards of two halves or faces, of which the first is read: {halved:,}.")
    table = table_of_objects(cards)
    return CardFile("a Magic Set Editor set", table, folder, title, magic=True, notes=tuple(notes))


def _with_levels(fields: dict[str, str]) -> dict[str, str]:
    """Join the level fields of a saga or a class into its rules text."""
    levels = [text for key, text in fields.items() if text and _LEVEL_TEXT.fullmatch(key)]
    if levels and not fields.get("rule_text"):
        return fields | {"rule_text": "\n".join(f"Level {n}: {t}" for n, t in enumerate(levels, 1))}
    return fields


def _blocks(lines: Iterator[_Line]) -> Iterator[_Block]:
    """Yield each key at the first line's depth, with the indented lines below it."""
    block, depth = None, 0
    for line in lines:
        if block and line.indent > depth:
            block.inner.append(line)
        elif not line.text.startswith("#"):
            key, colon, value = line.text.partition(":")
            if not colon:
                message = f'"{key[:40]}" is neither "key: value" nor indented under a key.'
                raise UnreadableInput(message, line.number)
            if block:
                yield block
            key = key.strip().lower().replace(" ", "_")
            block, depth = _Block(line.number, key, value.strip()), line.indent
    if block:
        yield block


class _Includer:
    """Replaces each `include file:` line with the lines of that file."""

    def __init__(self, folder: FolderReader | None) -> None:
        self._folder = folder
        self._seen = {"set"}
        self._lines = 0

    def lines(self, data: bytes, depth: int = 0) -> Iterator[_Line]:
        text = decode(data, MAX_SHEET_BYTES)
        self._lines += text.count("\n")
        if self._lines > MAX_LINES:
            raise UnreadableInput(f"The set has more than the limit of {MAX_LINES:,} lines.")
        for number, whole in numbered_lines(text):
            if rest := whole.lstrip():
                indent = len(whole[: -len(rest)].expandtabs())
                line = _Line(number, indent, rest.rstrip())
                if include := _INCLUDE.match(rest):
                    yield from self._included(include[1].strip(), line, depth + 1)
                else:
                    yield line

    def _included(self, name: str, at: _Line, depth: int) -> Iterator[_Line]:
        ensure_inside(name, at.number)
        if name in self._seen:
            raise UnreadableInput(f'"{name}" is included twice, or includes itself.', at.number)
        if depth > MAX_INCLUDE_DEPTH:
            raise UnreadableInput(f"Files are included over {MAX_INCLUDE_DEPTH} deep.", at.number)
        self._seen.add(name)
        data = self._folder(name) if self._folder else None
        if data is None:
            message = f'The included file "{name}" is missing. Import the whole .mse-set.'
            raise UnreadableInput(message, at.number)
        try:
            for line in self.lines(data, depth):
                yield _Line(at.number, at.indent + line.indent, line.text)
        except UnreadableInput as error:
            raise UnreadableInput(f'In "{name}": {error}', at.number) from error
