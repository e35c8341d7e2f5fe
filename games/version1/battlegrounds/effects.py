"""What a Battlegrounds card's text can say, as typed values."""

from enum import StrEnum, auto

from msgspec import Struct

from games.version1.battlegrounds.costs import FREE, STAMINA, Cost

AVATAR, ENTITY, FORTIFICATION = "avatar", "entity", "fortification"
ARMAMENT, ITEM, EFFECT = "armament", "item", "effect"
PLAYER = "player"
UPKEEP, DEPLOYMENT, BATTLE, RESOLUTION = PHASES = ("upkeep", "deployment", "battle", "resolution")
#: The types that take damage.
BODIES = (ENTITY, FORTIFICATION, AVATAR)
AIRBORNE, STEALTH = KEYWORDS = ("airborne", "stealth")
CHANGEABLE = ("health", "bonus", *KEYWORDS)
#: The traits that come and go during a turn.
CONDITIONS = ("exhausted", "ready", "damaged", "attacking", "defending")


class Pick(StrEnum):
    TARGET = "target"
    EACH = "each"
    #: The card itself; on an armament, its wielder.
    THIS = "this"
    #: The ability's target, spoken of again.
    THAT = "that"
    YOU = "you"


AIMED = (Pick.TARGET, Pick.THAT)


class Side(StrEnum):
    ANY = "any"
    OWN = "own"
    ENEMY = "enemy"


class Whom(Struct, frozen=True, omit_defaults=True):
    """The cards or players that a phrase means."""

    pick: Pick
    #: Card types, and perhaps PLAYER.
    types: tuple[str, ...] = ()
    side: Side = Side.ANY
    #: Classes, factions, keywords and conditions, all of which must hold. "non-" turns one round.
    traits: tuple[str, ...] = ()
    #: The ladder of legal targets decides.
    ladder: bool = False
    crypt: bool = False


THIS, THAT, YOU = Whom(Pick.THIS), Whom(Pick.THAT), Whom(Pick.YOU, (PLAYER,))
#: The card itself, even if it is an armament.
THIS_CARD = Whom(Pick.THIS, (ARMAMENT,))
LEGAL_TARGET = Whom(Pick.TARGET, (ENTITY, FORTIFICATION, AVATAR, PLAYER), Side.ENEMY, ladder=True)


class _Effect(Struct, frozen=True, omit_defaults=True):
    whom: Whom


class Damage(_Effect, frozen=True):
    amount: int
    #: A kind of magic, or nothing for plain damage.
    kind: str = ""


class Gain(_Effect, frozen=True):
    resource: str
    #: Below zero for a loss.
    amount: int

    @property
    def is_income(self) -> bool:
        return self.whom.pick is Pick.YOU and self.amount > 0 and self.resource != STAMINA


class Change(_Effect, frozen=True):
    """More or less `health` or `bonus` damage, or a keyword gained (1) or lost (-1)."""

    value: str
    amount: int
    this_turn: bool = False


class Verb(StrEnum):
    """The effects that need no more than whom and how many."""

    DRAW = auto()
    DISCARD = auto()
    HEAL = auto()
    PREVENT = auto()
    EXHAUST = auto()
    READY = auto()
    ELIMINATE = auto()
    ANNIHILATE = auto()
    REVIVE = auto()
    TO_HAND = auto()
    TO_PLAY = auto()
    CANCEL_ATTACK = auto()
    CANCEL_RESPONSE = auto()


RETURNS = (Verb.TO_HAND, Verb.TO_PLAY)
#: The amount of "all damage".
ALL = 999


class Deed(_Effect, frozen=True):
    #: The name of a Verb.
    verb: str
    amount: int = 0


Effect = Damage | Gain | Change | Deed


class When(StrEnum):
    USED = "used"
    ATTACK = "attack"
    REVIVAL = "revival"
    PLAYED = "played"
    ALWAYS = "always"
    UPKEEP = "upkeep"
    TURN_END = "turn end"
    ATTACKS = "attacks"
    DEFEATS = "defeats"
    DEFEATED = "defeated"


class Timing(Struct, frozen=True, omit_defaults=True):
    phases: tuple[str, ...] = PHASES
    #: Whose turn it must be.
    turn: Side = Side.ANY


ANY_TIME = Timing()


class Ability(Struct, frozen=True, omit_defaults=True):
    when: When
    effects: tuple[Effect, ...]
    cost: Cost = FREE
    aim: Whom | None = None
    timing: Timing = ANY_TIME
    once_a_turn: bool = False
    #: It only adds to its owner's gold, honor or magic, and so waits for no response.
    income: bool = False
