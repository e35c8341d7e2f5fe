"""Draws the middle of a playing card: its pips, or a figure that reads from both ends."""

from dataclasses import dataclass

from hall.art.icons import icons
from hall.art.svg import backdrop, document, placed, tag, wide_document

_CREAM, _WHITE, _BLACK, _RED, _GOLD = "#fdf6e6", "#ffffff", "#20202a", "#bd2420", "#e9b63c"
_BLUE, _GREEN, _PURPLE = "#27569b", "#2c7350", "#6b3d94"

#: Each suit's ink, and the colours of its court's robes and faces.
_SUITS = {
    "clubs": (_BLACK, _GREEN, "#b9d98a"),
    "diamonds": (_RED, _BLUE, "#f3c9a0"),
    "hearts": (_RED, _RED, "#fbe0c4"),
    "spades": (_BLACK, _PURPLE, "#e6e6ee"),
}
_CORNERS = [(x, y) for x in (-1, 1) for y in (-1, 1)]
_SIX = [*_CORNERS, (-1, 0), (1, 0)]
_EIGHT = [*_CORNERS, *((x, y / 3) for x, y in _CORNERS)]
_PIPS: dict[str, list[tuple[float, float]]] = {
    "2": [(0, -1), (0, 1)],
    "3": [(0, -1), (0, 0), (0, 1)],
    "4": [*_CORNERS],
    "5": [*_CORNERS, (0, 0)],
    "6": [*_SIX],
    "7": [*_SIX, (0, -0.5)],
    "8": [*_SIX, (0, -0.5), (0, 0.5)],
    "9": [*_EIGHT, (0, 0)],
    "10": [*_EIGHT, (0, -2 / 3), (0, 2 / 3)],
}
#: What each rank wears and holds, and its face in each of `_SUITS`.
_COURT = {
    "jack": ("", "battle-axe", ("goblin-head", "dwarf-face", "elf-helmet", "mummy-head")),
    "queen": ("tiara", "rose", ("witch-face", "nun-face", "woman-elf-face", "female-vampire")),
    "king": ("crown", "broadsword", ("orc-head", "dwarf-face", "wizard-face", "death-skull")),
}
#: The two jokers' figures and colours.
_JOKERS = {"bright": ("fairy", _RED, "#f592b4"), "dark": ("imp", _BLACK, "#f45b4b")}
JOKER = "joker"

ICONS = {
    *_SUITS,
    *(icon for hat, held, faces in _COURT.values() for icon in (hat, held, *faces) if icon),
    *(figure for figure, _, _ in _JOKERS.values()),
    "jester-hat",
}


@dataclass(frozen=True)
class PlayingCard:
    #: "2" to "10", "jack", "queen", "king", "ace" or "joker".
    rank: str
    #: For a joker, "bright" or "dark".
    suit: str

    def is_known(self) -> bool:
        if self.rank == JOKER:
            return self.suit in _JOKERS
        return self.suit in _SUITS and self.rank in (*_PIPS, *_COURT, "ace")

    def for_screen(self) -> str:
        return document(backdrop(_CREAM), self._middle())

    def for_paper(self) -> str:
        return wide_document(self._middle())

    def _middle(self) -> str:
        if self.rank == JOKER:
            return self._joker()
        if self.rank in _COURT:
            return self._court()
        ink = _SUITS[self.suit][0]
        if self.rank == "ace":
            return _wreath(ink) + _icon(self.suit, placed(200, 198, 160), ink)
        pips = _PIPS[self.rank]
        size = 80 if len(pips) < 7 else 68 if len(pips) < 9 else 60
        reach = 130 - size / 2
        places = (placed(200 + 68 * x, 200 + reach * y, size, upright=y <= 0) for x, y in pips)
        return "".join(_icon(self.suit, place, ink) for place in places)

    def _court(self) -> str:
        ink, robe, skin = _SUITS[self.suit]
        hat, held, faces = _COURT[self.rank]
        face = faces[list(_SUITS).index(self.suit)]
        half = (
            tag("path", d="M112 201q6-34 56-40h64q50 6 56 40z", fill=robe, stroke=_BLACK),
            tag("path", d="M150 166l26 35h48l26-35-18-5h-64z", fill=_GOLD, stroke=_BLACK),
            tag("path", d="M128 188h22M250 188h22", stroke=_WHITE, stroke_dasharray="4 5"),
            _inked(held, placed(284, 122, 66, mirrored=True), _GOLD),
            _inked(face, placed(200, 143, 90) if hat else placed(200, 134, 108), skin),
            _inked(hat, placed(200, 94, 54), _GOLD) if hat else "",
            _icon(self.suit, placed(112, 106, 54), ink),
        )
        frame = tag("rect", x=76, y=70, width=248, height=260, rx=10, fill="#fbecc6", stroke=robe)
        turned = tag("g", *half, transform="rotate(180 200 200)")
        return tag("g", frame, *half, turned, stroke_width=3)

    def _joker(self) -> str:
        figure, ink, colour = _JOKERS[self.suit]
        hats = (placed(88, 104, 62), placed(312, 296, 62, upright=False))
        return "".join(
            [
                _wreath(ink),
                _inked(figure, placed(200, 200, 196), colour),
                *(_icon("jester-hat", place, ink) for place in hats),
            ]
        )


def _wreath(ink: str) -> str:
    return tag(
        "g",
        tag("circle", cx=200, cy=200, r=122, stroke=ink, stroke_width=2),
        tag("circle", cx=200, cy=200, r=113, stroke=_GOLD, stroke_width=8, stroke_dasharray="5 5"),
        fill="none",
    )


def _icon(name: str, place: str, fill: str) -> str:
    return tag("path", d=icons()[name], transform=place, fill=fill, stroke="none")


def _inked(name: str, place: str, fill: str) -> str:
    outline = tag("path", d=icons()[name], transform=place, stroke=_BLACK, stroke_width=30)
    return tag("g", outline, _icon(name, place, fill), stroke_linejoin="round")
