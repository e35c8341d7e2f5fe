"""What a Mythrel card's text can say, as typed values."""

from enum import StrEnum

from msgspec import Struct


class Keyword(StrEnum):
    BLOCKER = "Blocker"
    SWIFT = "Swift"
    WARD = "Ward"
    TOXIC = "Toxic"
    FROST = "Frost"


class Aim(StrEnum):
    """What a card may be played at."""

    CREATURE = "any creature"
    OWN_CREATURE = "one of your creatures"
    ENEMY_CREATURE = "an enemy creature"
    PLAYER = "a player"
    ANY = "a creature or a player"


class Who(StrEnum):
    """The cards or players that an effect applies to."""

    TARGET = "the target"
    THIS = "this creature"
    OWN = "each of your creatures"
    OTHER_OWN = "each of your other creatures"
    ENEMIES = "each enemy creature"
    CREATURES = "every creature"
    YOU = "you"
    OPPONENT = "your opponent"
    PLAYERS = "each player"


class _MythrelEffect(Struct, frozen=True):
    who: Who


class DealDamage(_MythrelEffect, frozen=True):
    amount: int


class DestroyCreature(_MythrelEffect, frozen=True):
    pass


class Buff(_MythrelEffect, frozen=True):
    attack: int
    defense: int


class SetValues(_MythrelEffect, frozen=True):
    attack: int
    defense: int


class Grant(_MythrelEffect, frozen=True):
    keyword: Keyword


class Poison(_MythrelEffect, frozen=True):
    pass


class Freeze(_MythrelEffect, frozen=True):
    pass


class DrawCards(_MythrelEffect, frozen=True):
    amount: int


class GainLife(_MythrelEffect, frozen=True):
    amount: int


Effect = (
    DealDamage | DestroyCreature | Buff | SetValues | Grant | Poison | Freeze | DrawCards | GainLife
)
