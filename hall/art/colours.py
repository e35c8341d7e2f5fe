import colorsys
from typing import NamedTuple


class Colour(NamedTuple):
    """What a subject is made of, from its lit edge to its shadow."""

    light: str
    middle: str
    dark: str


class Palette(NamedTuple):
    """The light of a scene."""

    zenith: str
    horizon: str
    glow: str
    land: str
    #: What fills the air: "sparks", "snow", "rain", "stars" or "clouds".
    weather: str
    #: The colours that stand out against it, for a subject that has none of its own.
    colours: tuple[str, ...]


COLOURS = {
    "steel": Colour("#ffffff", "#c4d0de", "#667892"),
    "stone": Colour("#f6f1e6", "#bfb6a6", "#736b66"),
    "bone": Colour("#ffffff", "#f1e6cc", "#ab9674"),
    "gold": Colour("#fffad0", "#f9c846", "#b86a14"),
    "bronze": Colour("#ffe9c2", "#dd9f58", "#8a4c22"),
    "sand": Colour("#fff6dd", "#e8c68a", "#a2723e"),
    "fur": Colour("#fbe3c0", "#c8925c", "#75462b"),
    "clay": Colour("#ffe0c7", "#e58d60", "#96412b"),
    "flame": Colour("#fff7b8", "#ffab30", "#dd3c14"),
    "blood": Colour("#ffd5c2", "#f45b4b", "#991a2e"),
    "rose": Colour("#ffe8f0", "#f592b4", "#a5386f"),
    "violet": Colour("#f4e9ff", "#b79aef", "#5e44a8"),
    "ice": Colour("#ffffff", "#bdeafc", "#549bd4"),
    "sea": Colour("#e2fff8", "#5cd6cb", "#1b7896"),
    "leaf": Colour("#f4ffc9", "#9cd35a", "#34803c"),
}

PALETTES = {
    "ember": Palette("#260a14", "#d9481c", "#ffc45e", "#1c080b", "sparks", ("flame", "gold")),
    "frost": Palette("#14305e", "#7fbfe0", "#f0fcff", "#12284a", "snow", ("ice", "steel")),
    "fen": Palette("#0d2226", "#63903f", "#e2f58c", "#0a1915", "sparks", ("sand", "violet")),
    "forest": Palette("#0c3535", "#54a866", "#f7f7b0", "#08211b", "sparks", ("fur", "gold")),
    "sea": Palette("#08224d", "#1d9db0", "#c4fbee", "#06182f", "clouds", ("ice", "gold")),
    "storm": Palette("#151a30", "#5f7399", "#e2ebff", "#0d1120", "rain", ("steel", "ice")),
    "night": Palette("#090d30", "#41479f", "#d9e0ff", "#080a20", "stars", ("ice", "bone")),
    "dawn": Palette("#6b4283", "#f7a557", "#fff5cc", "#361c33", "clouds", ("bone", "gold")),
    "desert": Palette("#26607f", "#eeb566", "#fff3cf", "#4a2615", "clouds", ("clay", "sea")),
    "blood": Palette("#1c0615", "#ad1f33", "#ff9f78", "#15050c", "sparks", ("bone", "blood")),
    "gloom": Palette("#11141f", "#47756f", "#c9f5df", "#0a0e14", "stars", ("bone", "violet")),
    "arcane": Palette("#190b40", "#9a3bb0", "#ffc9f4", "#120827", "stars", ("sea", "ice", "gold")),
    "sky": Palette("#1d56a6", "#98d0ec", "#fffdea", "#16364a", "clouds", ("gold", "blood")),
    "dusk": Palette("#251b4d", "#d9605a", "#ffd994", "#1c1029", "stars", ("gold", "sea")),
}


def stands_out(colour: str, palette: str) -> bool:
    """Return whether a subject of this colour differs in hue from the sky behind it."""
    first, second = (
        colorsys.rgb_to_hls(*_channels(each))[0]
        for each in (COLOURS[colour].middle, PALETTES[palette].horizon)
    )
    return 0.1 < abs(first - second) < 0.9


def mix(first: str, second: str, share: float) -> str:
    """Return the colour that is `share` of the way from the first to the second."""
    pairs = zip(_channels(first), _channels(second), strict=True)
    return _written(*(a + (b - a) * share for a, b in pairs))


def turn_hue(colour: str, turns: float) -> str:
    hue, lightness, saturation = colorsys.rgb_to_hls(*_channels(colour))
    return _written(*colorsys.hls_to_rgb((hue + turns) % 1, lightness, saturation))


def _channels(colour: str) -> list[float]:
    return [byte / 255 for byte in bytes.fromhex(colour[1:])]


def _written(*channels: float) -> str:
    return "#" + bytes(round(each * 255) for each in channels).hex()
