import io
import json
import zipfile
from collections.abc import Mapping, Sequence
from typing import Any

from django.http import HttpResponse
from django.urls.converters import StringConverter
from msgspec import to_builtins

from cards.carrying import history_to_carry
from cards.images import image_path
from cards.importing.mapping import IMAGE, sheet_columns
from cards.importing.set_history import FORMAT
from cards.models import CardSet
from cards.selectors import contents_of
from files.sheets import write_csv
from files.workbooks import write_workbook
from games.core.game import AnyGame
from games.registry import get_game
from hall.http import file_response

#: Each kind of file, with its name in a menu and its media type.
FILE_KINDS = {
    "csv": ("CSV", "text/csv; charset=utf-8"),
    "xlsx": ("Workbook", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
    "json": ("JSON, with errata, rulings and bans", "application/json"),
    "zip": ("Zip, with those and the pictures", "application/zip"),
}
_WITH_HISTORY = ("json", "zip")


class FileKindConverter(StringConverter):
    regex = "|".join(FILE_KINDS)


def export_set(card_set: CardSet, kind: str) -> HttpResponse:
    game = get_game(card_set.game)
    rows = [each.cells | {IMAGE.name: each.printing.image} for each in contents_of(card_set)]
    about = {"format": FORMAT, "game": game.key, "set": card_set.code, "name": card_set.name}
    if kind in _WITH_HISTORY:
        about |= to_builtins(history_to_carry(card_set))
    data = _write(game, rows, kind, about)
    return file_response(data, f"{game.key}-{card_set.code}.{kind}", FILE_KINDS[kind][1])


def export_template(game: AnyGame, kind: str) -> HttpResponse:
    data = _write(game, [], kind, {"game": game.key})
    return file_response(data, f"{game.key}-template.{kind}", FILE_KINDS[kind][1])


def _write(
    game: AnyGame, rows: Sequence[Mapping[str, str]], kind: str, about: Mapping[str, Any]
) -> bytes:
    columns = sheet_columns(game.schema)
    header = [column.name for column in columns]
    table: list[list[Any]] = [
        [int(row[c.name]) if c.kind == "number" and row[c.name] else row[c.name] for c in columns]
        for row in rows
    ]
    if kind == "csv":
        return write_csv([header, *table]).encode("utf-8-sig")
    if kind == "xlsx":
        choices = {n: c.choices for n, c in enumerate(columns) if c.kind == "choice"}
        return write_workbook([header, *table], "Cards", choices)
    cards = [
        {name: None if cell == "" else cell for name, cell in zip(header, cells, strict=True)}
        for cells in table
    ]
    if kind == "json":
        return json.dumps({**about, "cards": cards}, indent=1, ensure_ascii=False).encode()
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        images = [row[IMAGE.name] for row in rows]
        for image in dict.fromkeys(images):
            if image and image_path(image).is_file():
                archive.write(image_path(image), image)
        pictured = [card | {IMAGE.name: image} for card, image in zip(cards, images, strict=True)]
        text = json.dumps({**about, "cards": pictured}, indent=1, ensure_ascii=False)
        archive.writestr("cards.json", text)
    return file.getvalue()
