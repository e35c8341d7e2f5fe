"""The shop's name, logo and colour, as every page reads them.

They are kept in the database, and copied to a note in the data folder, which all processes share.
So a page needs no query for them, and has them even while the database is down.
"""

from pathlib import Path

from django.urls import reverse
from msgspec import DecodeError, Struct, json

from hall.notes import Note
from shop.colours import Palette, palette_of
from shop.logos import logo_path

brand_note = Note("brand")


class Brand(Struct, frozen=True):
    """Each part is blank until an administrator sets it."""

    name: str = ""
    colour: str = ""
    logo: str = ""

    @property
    def title(self) -> str:
        return self.name or "Mythhall"

    @property
    def palette(self) -> Palette:
        return palette_of(self.colour)

    @property
    def stylesheet_url(self) -> str:
        return self.colour and reverse("shop:stylesheet", args=[self.colour.removeprefix("#")])

    @property
    def logo_url(self) -> str:
        return self.logo and reverse("shop:logo", args=[self.logo])

    @property
    def logo_file(self) -> Path | None:
        path = logo_path(self.logo)
        return path if path.is_file() else None


def current_brand() -> Brand:
    try:
        return json.decode(brand_note.read() or "{}", type=Brand)
    except DecodeError:  # The next `publish_brand` mends it.
        return Brand()
