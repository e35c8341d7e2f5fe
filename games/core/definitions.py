"""A card written on one line: `Mystery Ox -> type=creature, cost=2, attack=2, defense=3`.

Beside its columns it may carry `program`, `manual` and `unread`, which say what was made of its
text. Then the text is not read again, so the card does what it did wherever it is judged.
"""

from collections.abc import Callable

from msgspec.structs import replace

from games.core.cards import CardT
from games.core.errors import UnreadableMove
from games.core.language.text import KnownWords, NotUnderstood
from games.core.notation import quote, read_settings, unquote, write_settings
from games.core.schema import BadCard, CardSchema, ProgramText


def read_definition(
    schema: CardSchema[CardT], name: str, settings: str, known: Callable[[], KnownWords] | None
) -> CardT:
    """Without `known`, a text that comes with no program is left unread for now."""
    names = {alias: column.name for column in schema.columns for alias in column.aliases}
    cells = {names.get(key, key): cell for key, cell in read_settings(settings).items()}
    sample = cells.pop("sample", "") == "yes"
    understood = ProgramText(*(cells.pop(key, "") for key in ProgramText._fields))
    columns = [column.name for column in schema.columns if column.name != "name"]
    if unknown := [key for key in cells if key not in columns]:
        raise UnreadableMove(f'A card has no "{unknown[0]}"; it has {", ".join(columns)}.')
    try:
        card = replace(schema.read_columns({**cells, "name": unquote(name)}), sample=sample)
        if any(understood):
            return schema.with_understood(card, understood)
    except BadCard as error:
        raise UnreadableMove(f"{unquote(name) or 'The card'}, {error}") from error
    except NotUnderstood as error:
        raise UnreadableMove(f"{unquote(name)}, program: {error}") from error
    return schema.compile(card, known()) if known else card


def write_definition(schema: CardSchema[CardT], card: CardT) -> str:
    cells = schema.write(card) | {"name": "", "sample": "yes" if card.sample else ""}
    return f"{quote(card.name)} -> {write_settings(cells | schema.understood(card)._asdict())}"
