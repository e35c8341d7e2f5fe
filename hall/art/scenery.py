"""Skylines. Each function returns a path of the land that stands on the line `y`."""

from collections.abc import Callable, Iterator
from random import Random

from hall.art.svg import SIDE


def hills(dice: Random, y: int, height: int) -> str:
    a, b, c = (y - dice.randint(0, height) for _ in range(3))
    return _land(f"V{a}Q70 {a - height // 2} 190 {b}T{SIDE} {c}")


def mountains(dice: Random, y: int, height: int) -> str:
    ridge = ""
    for x in _steps(dice, 70, 120):
        top = y - dice.randint(height // 2, height + 20)
        ridge += f"L{x} {y - dice.randint(0, 25)} {x + 17} {top + 24} {x + 25} {top + 21}"
        ridge += f" {x + 38} {top} {x + 54} {top + 26} {x + 61} {top + 28}"
    return _land(f"V{y}{ridge}L{SIDE + 70} {y}")


def forest(dice: Random, y: int, height: int) -> str:
    trees = ""
    for x in _steps(dice, 20, 42):
        tier = dice.randint(height // 6, height // 3) + 3
        wide, back = tier * 2 // 3, tier // 3
        up, down = f"{wide} {-tier} {-back} 0 ", f"{-back} 0 {wide} {tier} "
        trees += f"M{x} {y + 2}l{up * 2}{wide} {-tier - 6} {wide} {tier + 6} {down * 2}z"
    return _land(f"V{y}H{SIDE}") + trees


def marsh(dice: Random, y: int, height: int) -> str:
    reeds = ""
    for x in _steps(dice, 6, 22):
        tall, lean = dice.randint(height // 3, height), dice.randint(-14, 14)
        reeds += f"M{x} {y + 2}q0 {-tall // 2} {lean} {-tall}"
        reeds += f"q{3 - lean} {tall // 2} {4 - lean} {tall}z"
        if dice.random() < 0.3:
            reeds += f"M{x + lean} {y - tall + 14}c-5 0-4-20 0-20s5 20 0 20z"
    return _land(f"V{y}H{SIDE}") + reeds


def waves(dice: Random, y: int, height: int) -> str:
    rise = 26 - height // 8
    crest = f"c22 0 26 {-rise} 48 {-rise}c-9 {rise // 2} -2 {rise} 16 {rise}"
    return _land(f"H{-dice.randint(1, 60)}V{y}{crest * 8}")


def dunes(dice: Random, y: int, height: int) -> str:
    rises = (dice.randint(height // 5, height // 2) for _ in range(3))
    crests = "".join(f"q70 -4 110 {-rise}q30 {rise} 80 {rise}" for rise in rises)
    return _land(f"H{-dice.randint(1, 110)}V{y}{crests}")


def pyramids(dice: Random, y: int, height: int) -> str:
    sides = ((x, dice.randint(height // 2, height)) for x in _steps(dice, 110, 170))
    peaks = "".join(f"M{x - side} {y + 2}l{side} {-side} {side} {side}z" for x, side in sides)
    return _land(f"V{y}H{SIDE}") + peaks


def city(dice: Random, y: int, height: int) -> str:
    towers = ""
    for x in _steps(dice, 38, 70):
        roof = dice.choice(["h-4l17-30 17 30h-4", "h-3v-13h7v6h5v-6h8v6h5v-6h7v13h-3"])
        towers += f"M{x} {y}v{-dice.randint(height // 3, height)}{roof}V{y}z"
    return _land(f"V{y - 8}" + "h8v-6h8v6" * 25) + towers


def columns(dice: Random, y: int, height: int) -> str:
    shafts = ""
    for x in _steps(dice, 36, 54):
        if dice.random() < 0.65:
            shafts += f"M{x} {y}l2 {-height}h-5v-5h-12v-9h46v9h-12v5h-5l2 {height}z"
        else:
            shafts += f"M{x} {y}v{-dice.randint(12, height // 2 + 12)}l6 -6 4 7 6 -2V{y}z"
    return _land(f"V{y - 4}H{SIDE}") + shafts


def graves(dice: Random, y: int, height: int) -> str:
    stones = ""
    for x in _steps(dice, 30, 64):
        top = dice.choice(["c0-16 22-16 22 0", "h-9v-7h9v-11h7v11h9v7h-9", "l7-24 7 24"])
        stones += f"M{x} {y + 2}v{-dice.randint(12, height // 3 + 12)}{top}V{y + 2}z"
    return _land(f"V{y}H{SIDE}") + stones


def cave(dice: Random, y: int, height: int) -> str:
    spikes = ""
    for x in _steps(dice, 22, 52):
        up, down = dice.randint(8, height), dice.randint(height // 2, height + 50)
        spikes += f"M{x} {y + 2}l11 {-up} 13 {up}zM{x - 14} 0h52l-24 {down}z"
    return _land(f"V{y}H{SIDE}") + spikes


SCENERIES: dict[str, Callable[[Random, int, int], str]] = {
    each.__name__: each
    for each in (
        hills,
        mountains,
        forest,
        marsh,
        waves,
        dunes,
        pyramids,
        city,
        columns,
        graves,
        cave,
    )
}


def _land(outline: str) -> str:
    return f"M0 {SIDE}{outline}V{SIDE}z"


def _steps(dice: Random, least: int, most: int) -> Iterator[int]:
    x = -dice.randint(0, least)
    while x < SIDE:
        yield x
        x += dice.randint(least, most)
