"""The card backs and playmats that Dragon Scales buy. `cosmetics.css` draws each by its key."""

from dataclasses import dataclass
from typing import Literal

from django.core.exceptions import ValidationError

Slot = Literal["back", "mat"]
SLOTS: dict[Slot, str] = {"back": "Card backs", "mat": "Playmats"}


@dataclass(frozen=True)
class Cosmetic:
    key: str
    slot: Slot
    name: str
    price: int


COSMETICS = (
    Cosmetic("ember-back", "back", "Ember card back", 4),
    Cosmetic("frost-back", "back", "Frost card back", 8),
    Cosmetic("dragon-back", "back", "Dragonhide card back", 15),
    Cosmetic("gilded-back", "back", "Gilded card back", 30),
    Cosmetic("moss-mat", "mat", "Moss playmat", 6),
    Cosmetic("tide-mat", "mat", "Tide playmat", 12),
    Cosmetic("forge-mat", "mat", "Forge playmat", 20),
    Cosmetic("stars-mat", "mat", "Starfield playmat", 40),
)


def get_cosmetic(key: str) -> Cosmetic:
    for cosmetic in COSMETICS:
        if cosmetic.key == key:
            return cosmetic
    keys = ", ".join(cosmetic.key for cosmetic in COSMETICS)
    raise ValidationError({"cosmetic": f'The shop has no "{key}". It has {keys}.'})
