"""What a Battlegrounds card's text can say, as typed values."""

from enum import StrEnum, auto

from msgspec import Struct

from games.version1.battlegrounds.costs import FREE, STAMINA, OldCost

AVATAR, ENTITY, FORTIFICATION = "avatar", "entity", "fortification"
ARMAMENT, ITEM, EFFECT = "armament", "item", "effect"
PLAYER = "player"
BATTLE = "battle"
PHASES = ("upkeep", "deployment", BATTLE, "resolution")
#: The types that take damage.
BODIES = (ENTITY, FORTIFICATION, AVATAR)
AIRBORNE, STEALTH = KEYWORDS = ("airborne", "stealth")
CHANGEABLE = ("health", "bonus", *KEYWORDS)
#: The traits that come and go during a turn.
CONDITIONS = ("exhausted", "ready", "damaged", "attacking", "defending")


class OldPick(StrEnum):
    TARGET = "target"
    EACH = "each"
    #: The card itself; on an armament, its wielder.
    THIS = "this"
    #: The ability's target, spoken of again.
    THAT = "that"
    YOU = "you"


AIMED = (OldPick.TARGET, OldPick.THAT)


class Side(StrEnum):
    ANY = "any"
    OWN = "own"
    ENEMY = "enemy"


class TargetPhrase(Struct, frozen=True, omit_defaults=True):
    """The cards or players that a phrase means."""

    pick: OldPick
    #: Card types, and perhaps PLAYER.
    types: tuple[str, ...] = ()
    side: Side = Side.ANY
    #: Classes, factions, keywords and conditions, all of which must hold. "non-" negates one.
    traits: tuple[str, ...] = ()
    #: The ladder of legal targets decides.
    ladder: bool = False
    crypt: bool = False


THIS, THAT, YOU = (
    TargetPhrase(OldPick.THIS),
    TargetPhrase(OldPick.THAT),
    TargetPhrase(OldPick.YOU, (PLAYER,)),
)
#: The card itself, even if it is an armament.
THIS_CARD = TargetPhrase(OldPick.THIS, (ARMAMENT,))
LEGAL_TARGET = TargetPhrase(
    OldPick.TARGET, (ENTITY, FORTIFICATION, AVATAR, PLAYER), Side.ENEMY, ladder=True
)


class _BattleEffect(Struct, frozen=True, omit_defaults=True):
    whom: TargetPhrase


class InflictDamage(_BattleEffect, frozen=True):
    amount: int
    #: A kind of magic, or nothing for plain damage.
    kind: str = ""


class GainResource(_BattleEffect, frozen=True):
    resource: str
    #: Below zero for a loss.
    amount: int

    @property
    def is_income(self) -> bool:
        return self.whom.pick is OldPick.YOU and self.amount > 0 and self.resource != STAMINA


class StatChange(_BattleEffect, frozen=True):
    """More or less `health` or `bonus` damage, or a keyword gained (1) or lost (-1)."""

    value: str
    amount: int
    this_turn: bool = False


class Verb(StrEnum):
    """The effects that need only a target and an amount."""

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


class VerbEffect(_BattleEffect, frozen=True):
    #: The name of a Verb.
    verb: str
    amount: int = 0


Effect = InflictDamage | GainResource | StatChange | VerbEffect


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


class OldTiming(Struct, frozen=True, omit_defaults=True):
    phases: tuple[str, ...] = PHASES
    #: Whose turn it must be.
    turn: Side = Side.ANY


ANY_TIME = OldTiming()


class OldAbility(Struct, frozen=True, omit_defaults=True):
    when: When
    effects: tuple[Effect, ...]
    cost: OldCost = FREE
    aim: TargetPhrase | None = None
    timing: OldTiming = ANY_TIME
    once_a_turn: bool = False
    #: The ability only gives its owner gold, honor or magic, so nobody may respond to it.
    income: bool = False
