"""What is drawn behind a scene's subject, and in the air around it."""

from collections.abc import Callable
from math import cos, sin, tau
from random import Random

from hall.art.svg import SIDE, tag


def _disc(dice: Random, x: int, glow: str) -> str:
    radius = dice.randint(62, 100)
    return "".join(
        tag("circle", cx=x, cy=165, r=radius + more, fill=glow, opacity=opacity)
        for more, opacity in ((0, 0.5), (14, 0.14), (40, 0.08))
    )


def _rays(dice: Random, x: int, glow: str) -> str:
    count, rays = dice.randint(9, 16), ""
    for step in range(count):
        start = (step + dice.random() / 2) / count * tau
        edges = (start, start + dice.uniform(0.07, 0.2))
        ends = " ".join(f"{x + 400 * cos(a):.0f} {170 + 400 * sin(a):.0f}" for a in edges)
        rays += f"M{x} 170L{ends}z"
    return tag("path", d=rays, fill=glow, opacity=0.17)


def _halo(dice: Random, x: int, glow: str) -> str:
    radius, marks = dice.randint(112, 130), f"{dice.randint(2, 14)} {dice.randint(5, 12)} 2 7"
    rings = (
        tag("circle", cx=200, cy=195, r=radius, stroke_width=2),
        tag("circle", cx=200, cy=195, r=radius + 10, stroke_width=8, stroke_dasharray=marks),
        tag("circle", cx=200, cy=195, r=radius + 20),
    )
    return tag("g", *rings, fill="none", stroke=glow, opacity=0.42)


def _aurora(dice: Random, x: int, glow: str) -> str:
    bands = ""
    for _ in range(4):
        left, right, deep = dice.randint(30, 200), dice.randint(10, 170), dice.randint(20, 55)
        there = f"M0 {left}C{x - 60} {left - 90} {x} {right + 90} {SIDE} {right}"
        back = f"v{deep}C{x} {right + 100} {x - 60} {left - 70} 0 {left + deep}z"
        bands += tag("path", d=there + back, fill=glow, opacity=0.13)
    return bands


def _shafts(dice: Random, x: int, glow: str) -> str:
    source = x * 4 - 600
    feet = (dice.randint(-60, SIDE) for _ in range(6))
    beams = (f"M{source} -120L{foot} {SIDE}h{dice.randint(25, 80)}z" for foot in feet)
    return "".join(tag("path", d=beam, fill=glow, opacity=0.11) for beam in beams)


LIGHTS: tuple[Callable[[Random, int, str], str], ...] = (_disc, _rays, _halo, _aurora, _shafts)

#: For each weather, its layers: how many marks, the path of one, its width and its opacity.
_WEATHER = {
    "sparks": ((24, "l1-2", 2.0, 0.8), (9, "h.1", 5.0, 0.7), (5, "h.1", 14.0, 0.16)),
    "snow": ((44, "h.1", 2.5, 0.8), (18, "h.1", 5.0, 0.7)),
    "rain": ((46, "l-7 22", 1.0, 0.35),),
    "stars": ((50, "h.1", 1.8, 0.8), (6, "h9m-4.5-4.5v9", 1.0, 0.9)),
    "clouds": ((6, "h70m-45-9h30", 13.0, 0.2), (6, "h90", 4.0, 0.2)),
}


def weather(dice: Random, kind: str, glow: str) -> str:
    lowest = 230 if kind in ("stars", "clouds") else SIDE
    layers = []
    for count, mark, width, opacity in _WEATHER[kind]:
        marks = (
            f"M{dice.randint(-20, SIDE)} {dice.randint(0, lowest)}{mark}" for _ in range(count)
        )
        layers.append(tag("path", d="".join(marks), stroke_width=width, opacity=opacity))
    return tag("g", *layers, fill="none", stroke=glow, stroke_linecap="round")
