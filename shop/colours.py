"""Turns any colour into shades of it that can be read, by WCAG 2's ratio of contrast."""

import colorsys
import re
from functools import lru_cache
from typing import NamedTuple

from PIL import ImageColor

#: The grounds of hall.css that are nearest in lightness to the text on them.
_DARKEST_LIGHT_GROUND, _LIGHTEST_DARK_GROUND = "#ebe1cb", "#241e19"
#: The text on the masthead.
CREAM = "#f7ecd6"
#: WCAG asks for 4.5. The rest allows for the tints of a notice, a marked row or a current link.
_CONTRAST = 5.8
_BAR_CONTRAST = 8
_STEPS = 100


class Palette(NamedTuple):
    #: For text and buttons in the light theme and on paper, and in the dark theme.
    on_light: str
    on_dark: str
    #: The masthead, and the shop's name on it.
    bar: str
    on_bar: str


#: As in hall.css.
_HALLS_OWN = Palette("#8a4513", "#f0b849", "#2a1a10", "#f0b849")


def read_colour(typed: str) -> str:
    """Return "#rrggbb" for a colour as people copy it: "#1A6B8C", "1a6b8c", "#16a" or "teal"."""
    typed = typed.strip()
    bare = re.fullmatch("([0-9a-f]{3}){1,2}", typed, re.IGNORECASE)
    try:
        return "#" + bytes(ImageColor.getrgb(f"#{typed}" if bare else typed)[:3]).hex()
    except ValueError as error:
        raise ValueError(f'"{typed[:30]}" is not a colour. Write it like #1a6b8c.') from error


@lru_cache(maxsize=16)
def palette_of(colour: str) -> Palette:
    if not colour:
        return _HALLS_OWN
    bar = _readable(colour, CREAM, _BAR_CONTRAST)
    return Palette(
        on_light=_readable(colour, _DARKEST_LIGHT_GROUND, _CONTRAST),
        on_dark=_readable(colour, _LIGHTEST_DARK_GROUND, _CONTRAST),
        bar=bar,
        on_bar=_readable(colour, bar, _CONTRAST),
    )


def stylesheet_of(colour: str) -> str:
    """Return the custom properties that hall.css prefers to its own colours."""
    shades = palette_of(colour)._asdict().items()
    properties = " ".join(f"--shop-{name.replace('_', '-')}: {shade};" for name, shade in shades)
    return f":root {{ {properties} }}\n"


def contrast(one: str, other: str) -> float:
    darker, lighter = sorted(map(_luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def _readable(colour: str, ground: str, least: float) -> str:
    """Keep the hue, and move towards black or white only as far as the contrast needs."""
    hue, lightness, saturation = colorsys.rgb_to_hls(*_channels(colour))
    goal = float(contrast("#ffffff", ground) > contrast("#000000", ground))
    for step in range(_STEPS + 1):
        rgb = colorsys.hls_to_rgb(hue, lightness + (goal - lightness) * step / _STEPS, saturation)
        shade = "#" + bytes(round(255 * channel) for channel in rgb).hex()
        if contrast(shade, ground) >= least:
            break
    return shade


def _luminance(colour: str) -> float:
    red, green, blue = (
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in _channels(colour)
    )
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def _channels(colour: str) -> list[float]:
    return [channel / 255 for channel in bytes.fromhex(colour.removeprefix("#"))]
