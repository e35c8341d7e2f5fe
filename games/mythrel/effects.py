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
    """Whom an effect reaches."""

    TARGET = "the target"
    THIS = "this creature"
    OWN = "each of your creatures"
    OTHER_OWN = "each of your other creatures"
    ENEMIES = "each enemy creature"
    CREATURES = "every creature"
    YOU = "you"
    OPPONENT = "your opponent"
    PLAYERS = "each player"


class _Effect(Struct, frozen=True, tag_field="do"):
    who: Who


class Damage(_Effect, frozen=True, tag="damage"):
    amount: int

    def __str__(self) -> str:
        return f"Deals {self.amount} damage to {self.who}."


class Destroy(_Effect, frozen=True, tag="destroy"):
    def __str__(self) -> str:
        return f"Destroys {self.who}."


class Buff(_Effect, frozen=True, tag="buff"):
    attack: int
    defense: int

    def __str__(self) -> str:
        return f"Gives {self.who} {self.attack:+} attack and {self.defense:+} defense, for good."


class SetValues(_Effect, frozen=True, tag="set"):
    attack: int
    defense: int

    def __str__(self) -> str:
        return f"Makes {self.who} {self.attack}/{self.defense}, and clears its damage."


class Grant(_Effect, frozen=True, tag="grant"):
    keyword: Keyword

    def __str__(self) -> str:
        return f"Gives {self.who} {self.keyword}."


class Poison(_Effect, frozen=True, tag="poison"):
    def __str__(self) -> str:
        return f"Poisons {self.who}."


class Freeze(_Effect, frozen=True, tag="freeze"):
    def __str__(self) -> str:
        return f"Freezes {self.who}."


class Draw(_Effect, frozen=True, tag="draw"):
    amount: int

    def __str__(self) -> str:
        return f"Makes {self.who} draw {self.amount}."


class GainLife(_Effect, frozen=True, tag="life"):
    amount: int

    def __str__(self) -> str:
        return f"Gives {self.who} {self.amount} life."


Effect = Damage | Destroy | Buff | SetValues | Grant | Poison | Freeze | Draw | GainLife
