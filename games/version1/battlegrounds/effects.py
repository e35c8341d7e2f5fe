"""What a Battlegrounds card's text can say, as typed values."""

from enum import StrEnum, auto

from msgspec import Struct

from games.core.language.phrases import Ref
from games.core.language.program import AbilityCost, Timing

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


class TargetPhrase(Struct, frozen=True, omit_defaults=True):
    """The cards or players that a phrase means."""

    pick: OldPick
    #: Card types, and perhaps PLAYER.
    types: tuple[str, ...] = ()
    side: Ref = Ref.PLAYERS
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
    OldPick.TARGET, (ENTITY, FORTIFICATION, AVATAR, PLAYER), Ref.OPPONENTS, ladder=True
)


class Verb(StrEnum):
    DAMAGE = auto()
    GAIN = auto()
    CHANGE = auto()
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


class OldEffect(Struct, frozen=True):
    whom: TargetPhrase
    verb: Verb
    #: Below zero for a loss. A keyword is gained (1) or lost (-1).
    amount: int = 0
    #: The kind of magic of DAMAGE, the resource of GAIN, or one of CHANGEABLE for CHANGE.
    what: str = ""
    this_turn: bool = False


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


class OldAbility(Struct):
    #: None until the ability's effects show when it happens.
    when: When | None
    effects: list[OldEffect] = []
    cost: AbilityCost = AbilityCost()
    aim: TargetPhrase | None = None
    timing: Timing = Timing()
    once_a_turn: bool = False
