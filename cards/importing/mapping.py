import re
from collections.abc import Mapping
from typing import Any

from msgspec import Struct
from rapidfuzz import fuzz

from cards.flavour import FLAVOUR_COLUMNS
from cards.importing.card_file import CardFile
from files.errors import UnreadableInput
from files.names import did_you_mean, similar_names
from files.tables import RawTable, heading_key
from games.core.schema import CardColumn, CardSchema

IMAGE = CardColumn(
    "image", "line", "A picture's file, in the same zip or folder.", aliases=("picture", "art")
)
SET = CardColumn("set", "line", "Its set in the file.", aliases=("set code", "edition"))

#: What other programs call the columns that games have in common.
_ALIASES = {
    "name": ("title", "card title"),
    "type": ("super type", "main type", "type line", "kind"),
    "cost": ("casting cost", "mana cost", "cmc", "mana value"),
    "text": ("card text", "oracle text", "effect", "ability", "description"),
    "species": ("sub type", "subtype"),
    "number": ("card number", "custom card number", "num", "#"),
}


class ImportChoices(Struct, frozen=True, kw_only=True):
    """An editor's choices for an import. Anything not chosen is guessed."""

    #: The heading for a column of ours. Blank leaves the column out.
    columns: dict[str, str] = {}
    #: For each column, the meanings of some cells. The key "" is a blank or missing cell. The type
    #: "skip" leaves a row out.
    meanings: dict[str, dict[str, str]] = {}
    #: Reads only the rows that the file puts in this set.
    only: str = ""
    #: Removes the set's printings that the file lacks.
    prune: bool = False
    #: Leaves a new set unreleased.
    draft: bool = False
    #: Takes each name that no card has now as a new card, and never as a rename or a former name.
    new_names: bool = False
    #: The headings of the earlier file that `columns` was chosen for, if this one mends it.
    earlier_headings: list[str] = []


def sheet_columns(schema: CardSchema[Any]) -> tuple[CardColumn, ...]:
    return (*schema.columns, *schema.printing_columns, *FLAVOUR_COLUMNS)


def headings_of(schema: CardSchema[Any]) -> dict[str, tuple[str, ...]]:
    # One-letter aliases are for searches. As headings they could mean anything.
    return {
        column.name: (*(a for a in column.aliases if len(a) > 1), *_ALIASES.get(column.name, ()))
        for column in (*sheet_columns(schema), IMAGE, SET)
    }


def map_columns(
    source: CardFile, schema: CardSchema[Any], choices: ImportChoices
) -> dict[str, str]:
    """Return the file's heading for each of our columns that it has."""
    known = headings_of(schema)
    for name in (*choices.columns, *choices.meanings):
        if name not in known:
            hint = did_you_mean(similar_names(name, known, limit=1))
            raise UnreadableInput(f'"{name}" is not one of the columns {", ".join(known)}.{hint}')
    spelled = {heading_key(heading): heading for heading in source.table.headings}
    columns = choices.columns
    if choices.earlier_headings:
        # The mended file may have gained a column that the earlier one lacked or misnamed.
        gained = _guess([h for h in spelled.values() if h not in choices.earlier_headings], known)
        columns = {
            n: h for n, h in columns.items() if n not in gained or (h and heading_key(h) in spelled)
        }
    chosen = {
        name: spelled.get(heading_key(heading), heading)
        for name, heading in columns.items()
        if heading
    }
    free = [heading for heading in source.table.headings if heading not in chosen.values()]
    open_columns = {name: each for name, each in known.items() if name not in columns}
    mapping = _guess(free, open_columns) | chosen
    if source.folder is None:
        mapping.pop(IMAGE.name, None)
    return {name: mapping[name] for name in known if name in mapping}


def ensure_no_misspelled_heading(
    source: CardFile, schema: CardSchema[Any], mapping: Mapping[str, str], choices: ImportChoices
) -> None:
    """Refuse a near miss of a column's name, which would silently give every card the default."""
    unread = [heading for heading in source.table.headings if heading not in mapping.values()]
    for column in (*schema.columns, *schema.printing_columns):
        if source.magic or column.name in mapping or column.name in choices.columns:
            continue
        for heading in unread:
            if fuzz.ratio(heading_key(heading), heading_key(column.name)) >= 80:
                raise UnreadableInput(
                    f'Is the heading "{heading}" a typo for "{column.name}"? '
                    "Correct it, or say which column is which.",
                    source.table.header_line,
                )


def _guess(headings: list[str], columns: Mapping[str, tuple[str, ...]]) -> dict[str, str]:
    found = RawTable(headings, []).guess(columns)
    # "Cost (mana)" and "stats.attack" are the cost and the attack, if nothing else is.
    bare = {
        re.sub(r"[(\[].*|^\w+\.(?=\w)", "", heading): heading
        for heading in headings
        if heading not in found.values()
    }
    further = RawTable(list(bare), []).guess({n: a for n, a in columns.items() if n not in found})
    return found | {name: bare[heading] for name, heading in further.items()}
