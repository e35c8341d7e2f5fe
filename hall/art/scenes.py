"""Draws a subject in a landscape. It uses no filter, since a phone shows forty at once."""

from dataclasses import dataclass
from random import Random

from hall.art.colours import COLOURS, PALETTES, Palette, mix, turn_hue
from hall.art.icons import icons
from hall.art.scenery import SCENERIES, hills
from hall.art.sky import LIGHTS, weather
from hall.art.svg import WIDENED, backdrop, document, placed, tag, wide_document

SEEDS = 2**16
NO_EMBLEM = "none"
_PAPER, _INK = "#ffffff", "#2a2420"


@dataclass(frozen=True)
class Scene:
    subject: str
    colour: str
    palette: str
    scenery: str
    #: A second, smaller icon.
    emblem: str
    emblem_colour: str
    #: It decides all else: the skyline, the light, and which way the subject faces.
    seed: int

    def is_known(self) -> bool:
        return (
            self.subject in icons()
            and (self.emblem in icons() or self.emblem == NO_EMBLEM)
            and {self.colour, self.emblem_colour} <= COLOURS.keys()
            and self.palette in PALETTES
            and self.scenery in SCENERIES
            and 0 <= self.seed < SEEDS
        )

    def for_screen(self) -> str:
        dice, palette = Random(self.seed), self._shifted_palette()
        far, near, ground = self._skylines()
        light_x = 200 + self._side * dice.randint(10, 70)
        return document(
            self._definitions(palette, light_x),
            backdrop("url(#sky)"),
            backdrop("url(#glow)"),
            dice.choice(LIGHTS)(dice, light_x, palette.glow),
            tag("path", d=far, fill=mix(palette.horizon, palette.land, 0.35)),
            tag("rect", y=200, width=400, height=90, fill="url(#haze)"),
            tag("path", d=near, fill=mix(palette.horizon, palette.land, 0.66)),
            weather(dice, palette.weather, palette.glow),
            tag("path", d=ground, fill="url(#ground)"),
            backdrop("url(#corners)"),
            tag("ellipse", cx=self._x, cy=316, rx=104, ry=12, fill=palette.land, opacity=0.7),
            self._lit("subject", self.colour, palette, self._subject_place),
            self._lit("emblem", self.emblem_colour, palette, self._emblem_place)
            if self.emblem != NO_EMBLEM
            else "",
        )

    def for_paper(self) -> str:
        """Return the same scene in pale, flat colours, which take little ink."""
        palette = self._shifted_palette()
        lands = zip(self._skylines(), (0.86, 0.74, 0.62), strict=True)
        figures = (
            (self.subject, self.colour, self._subject_place),
            (self.emblem, self.emblem_colour, self._emblem_place),
        )
        tints = (tag("path", d=d, fill=mix(palette.horizon, _PAPER, pale)) for d, pale in lands)
        return wide_document(
            tag("g", *tints, transform=WIDENED),
            *(
                tag(
                    "path",
                    d=icons()[icon],
                    transform=place,
                    fill=COLOURS[colour].middle,
                    stroke=_INK,
                    stroke_width=6,
                    stroke_linejoin="round",
                )
                for icon, colour, place in figures
                if icon != NO_EMBLEM
            ),
        )

    @property
    def _side(self) -> int:
        """Return the side that the light comes from, and the emblem is on: -1 is the left."""
        return 1 if self.seed % 2 else -1

    @property
    def _x(self) -> int:
        return 200 if self.emblem == NO_EMBLEM else 200 - 16 * self._side

    @property
    def _subject_place(self) -> str:
        return placed(self._x, 198, 232 + self.seed % 13, mirrored=self.seed % 4 > 1)

    @property
    def _emblem_place(self) -> str:
        return placed(200 + 102 * self._side, 280, 88)

    def _shifted_palette(self) -> Palette:
        palette, turns = PALETTES[self.palette], (self.seed % 17 - 8) / 260
        return palette._replace(
            zenith=turn_hue(palette.zenith, -turns), horizon=turn_hue(palette.horizon, turns)
        )

    def _skylines(self) -> tuple[str, str, str]:
        dice, draw = Random(self.seed + SEEDS), SCENERIES[self.scenery]
        return draw(dice, 256, 96), draw(dice, 290, 60), hills(dice, 316, 14)

    def _definitions(self, palette: Palette, light_x: int) -> str:
        zenith, horizon, glow, land, *_ = palette
        low_sky = mix(horizon, glow, 0.35)
        return tag(
            "defs",
            _downwards("sky", _stop(0.05, zenith), _stop(0.52, horizon), _stop(0.68, low_sky)),
            _downwards("haze", _stop(0, low_sky, 0), _stop(1, low_sky, 0.6)),
            _downwards("ground", _stop(0, mix(horizon, land, 0.72)), _stop(0.6, land)),
            tag(
                "radialGradient",
                _stop(0, glow, 0.6),
                _stop(1, glow, 0),
                id="glow",
                cx=light_x / 400,
                cy=0.42,
                r=0.42,
            ),
            tag("radialGradient", _stop(0.5, land, 0), _stop(1, land, 0.7), id="corners", r=0.72),
            tag("path", id="subject", d=icons()[self.subject]),
            tag("path", id="emblem", d=icons()[self.emblem]) if self.emblem != NO_EMBLEM else "",
        )

    def _lit(self, name: str, colour: str, palette: Palette, place: str) -> str:
        """Draw an icon as a solid thing: inked, shaded, and with a bright edge to the light."""
        light, middle, dark = COLOURS[colour]
        shape, ink = f"#{name}", mix(palette.land, dark, 0.14)
        shades = _stop(0, mix(light, middle, 0.45)), _stop(0.45, middle), _stop(1, dark)
        body = tag("use", href=shape, x=5, y=7, fill=f"url(#{name}-shade)")
        return tag(
            "g",
            tag("linearGradient", *shades, id=f"{name}-shade", x2=0.35, y2=1),
            tag("clipPath", tag("use", href=shape), id=f"{name}-edge"),
            tag("use", href=shape, fill="none", stroke=palette.glow, stroke_width=44, opacity=0.2),
            tag("use", href=shape, fill="none", stroke=ink, stroke_width=28),
            tag("use", href=shape, fill=mix(light, palette.glow, 0.3)),
            tag("g", body, clip_path=f"url(#{name}-edge)"),
            transform=place,
            stroke_linejoin="round",
        )


def _downwards(name: str, *stops: str) -> str:
    return tag("linearGradient", *stops, id=name, x2=0, y2=1)


def _stop(offset: float, colour: str, opacity: float = 1) -> str:
    return tag("stop", offset=offset, stop_color=colour, stop_opacity=opacity)
