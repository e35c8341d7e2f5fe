"""A card written on one line: `Mystery Ox -> type=creature, cost=2, attack=2, defense=3`."""

from msgspec.structs import replace

from games.core.cards import CardT
from games.core.errors import UnreadableMove
from games.core.notation import quote, read_settings, unquote, write_settings
from games.core.schema import BadCard, CardSchema


def read_definition(schema: CardSchema[CardT], name: str, settings: str) -> CardT:
    names = {alias: column.name for column in schema.columns for alias in column.aliases}
    cells = {names.get(key, key): cell for key, cell in read_settings(settings).items()}
    sample = cells.pop("sample", "") == "yes"
    columns = [column.name for column in schema.columns if column.name != "name"]
    if unknown := [key for key in cells if key not in columns]:
        raise UnreadableMove(f'A card has no "{unknown[0]}"; it has {", ".join(columns)}.')
    try:
        return replace(schema.read({**cells, "name": unquote(name)}), sample=sample)
    except BadCard as error:
        raise UnreadableMove(f"{unquote(name) or 'The card'}, {error}") from error


def write_definition(schema: CardSchema[CardT], card: CardT) -> str:
    cells = schema.write(card) | {"name": "", "sample": "yes" if card.sample else ""}
    return f"{quote(card.name)} -> {write_settings(cells)}"
