"""Draws the standings as a PNG, in the shop's colour."""

import io
from math import ceil

from PIL import Image, ImageDraw, ImageOps

from shop.brand import Brand, current_brand
from shop.colours import CREAM
from tournaments.sharing.lettering import write
from tournaments.sharing.results import SharedPlace, SharedResults

#: The size that link previews expect. A longer list makes the picture taller.
WIDTH, LEAST_HEIGHT = 1200, 630
MOST_PLACES, PLACES_IN_PREVIEW = 64, 8

_GROUND, _PANEL, _INK, _MUTED = "#f5eedf", "#fffcf4", "#2a2018", "#655745"
_MARGIN, _GUTTER, _HEAD, _FOOT, _ROW = 48, 24, 200, 62, 70
_TOP = _HEAD + 88
_MOST_IN_ONE_COLUMN = 16


def standings_picture(results: SharedResults) -> bytes:
    places = results.places(MOST_PLACES)
    return _draw(results, places, 1 if len(places) <= _MOST_IN_ONE_COLUMN else 2)


def preview_picture(results: SharedResults) -> bytes:
    places = results.places(PLACES_IN_PREVIEW)
    return _draw(results, places, 1 if len(places) <= PLACES_IN_PREVIEW // 2 else 2)


def _draw(results: SharedResults, places: list[SharedPlace], columns: int) -> bytes:
    brand, rows, room = current_brand(), ceil(len(places) / columns), WIDTH - 2 * _MARGIN
    picture = Image.new("RGB", (WIDTH, max(LEAST_HEIGHT, _TOP + rows * _ROW + _FOOT)), _GROUND)
    _head(picture, results, brand)
    size, baseline = (36, _TOP - 26) if places else (64, (_HEAD + LEAST_HEIGHT) / 2 + 20)
    write(picture, (_MARGIN, baseline), results.heading, size, brand.palette.on_light, room=room)
    width = (room + _GUTTER) // columns - _GUTTER
    for index, place in enumerate(places):
        column, row = divmod(index, rows)
        _row(picture, place, _MARGIN + column * (width + _GUTTER), _TOP + row * _ROW, width, brand)
    if more := len(results.rows) - len(places):
        write(picture, (_MARGIN, picture.height - 26), f"and {more:,} more", 26, _MUTED, room=room)
    file = io.BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()


def _head(picture: Image.Image, results: SharedResults, brand: Brand) -> None:
    picture.paste(brand.palette.bar, (0, 0, WIDTH, _HEAD))
    room = WIDTH - 2 * _MARGIN
    if brand.logo_file:
        with Image.open(brand.logo_file) as stored:
            logo = ImageOps.contain(stored, (260, _HEAD - 64))
        picture.paste(logo, (WIDTH - _MARGIN - logo.width, (_HEAD - logo.height) // 2))
        room -= logo.width + _GUTTER
    write(picture, (_MARGIN, 56), brand.title, 28, brand.palette.on_bar, room=room)
    write(picture, (_MARGIN, 120), results.event.name, 56, CREAM, room=room)
    write(picture, (_MARGIN, 166), results.about, 26, CREAM, room=room)


def _row(picture: Image.Image, row: SharedPlace, x: int, y: int, width: int, brand: Brand) -> None:
    colours = _PANEL, brand.palette.on_light, _INK, _MUTED
    if row.remark == "champion":
        colours = brand.palette.bar, brand.palette.on_bar, CREAM, CREAM
    ground, accent, ink, muted = colours
    ImageDraw.Draw(picture).rounded_rectangle((x, y, x + width, y + _ROW - 8), 10, ground)
    baseline, right = y + 42, x + width - 16
    write(picture, (x + 52, baseline), str(row.place), 30, accent, room=46, align=1)
    if row.points:
        write(picture, (right, baseline), row.record, 22, muted, room=76, align=1)
        write(picture, (right - 86, baseline), row.points, 26, ink, room=80, align=1)
        right -= 176
    if row.remark == "disqualified":
        right -= round(write(picture, (right, baseline), "DQ", 22, muted, room=40, align=1)) + 10
    write(picture, (x + 70, baseline), row.name, 32, ink, room=right - x - 70)
