"""A printing's flavour text and artist, as columns. Like its picture, they change in place."""

from collections.abc import Collection, Iterable, Mapping

from games.core.cards import NO_FLAVOUR, Flavour
from games.core.schema import CardColumn, read_cells

FLAVOUR = CardColumn(
    "flavour",
    "text",
    "Words in italics under the rules, which have no part in play.",
    aliases=("ft", "flavor", "flavour text", "flavor text"),
)
ARTIST = CardColumn("artist", "line", "Who made its picture.", aliases=("illustrator", "artists"))
FLAVOUR_COLUMNS = (FLAVOUR, ARTIST)


def read_flavour(cells: Mapping[str, str]) -> Flavour:
    """Raise BadCard if either cell is too long."""
    if not (cells.get(FLAVOUR.name) or cells.get(ARTIST.name)):
        return NO_FLAVOUR
    text, artist = read_cells(FLAVOUR_COLUMNS, cells).values()
    # A line keeps "-" and "n/a", which may be a card's name, but they are nobody's.
    return Flavour(text, FLAVOUR.read(artist))


def flavour_cells(flavour: Flavour) -> dict[str, str]:
    return {FLAVOUR.name: flavour.text, ARTIST.name: flavour.artist}


def merge_flavour(new: Flavour, old: Flavour, given: Collection[str]) -> Flavour:
    """A column that is not `given` keeps its value."""
    return Flavour(
        new.text if FLAVOUR.name in given else old.text,
        new.artist if ARTIST.name in given else old.artist,
    )


def shown_flavour(printings: Iterable[tuple[str, Flavour]]) -> Flavour:
    """Choose among each printing's picture and flavour. The artist must go with the picture."""
    found = list(printings)
    pictured = (flavour for image, flavour in found if image)
    return next(pictured, next((flavour for _, flavour in found if flavour), NO_FLAVOUR))
