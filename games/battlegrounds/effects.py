"""What a Battlegrounds card's text can say, as typed values."""

from enum import StrEnum

from msgspec import Struct

from games.battlegrounds.costs import ANY_MAGIC, FREE, MAGIC, STAMINA, Cost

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

    def __str__(self) -> str:
        if self == THIS_CARD:
            return "this card"
        if self.pick in _PRONOUNS:
            return _PRONOUNS[self.pick]
        if self == LEGAL_TARGET:
            return "a legal target"
        noun = " ".join([*self.traits, " or ".join(self.types)])
        if self.side is Side.ENEMY:
            noun = "opponent" if noun == PLAYER else f"enemy {noun}"
        elif self.side is Side.OWN:
            noun += " in your crypt" if self.crypt else " of yours"
        article = "an" if noun[0] in "aeiou" else "a"
        return f"{'each' if self.pick is Pick.EACH else article} {noun}"


_PRONOUNS = {Pick.THIS: "itself", Pick.THAT: "the target", Pick.YOU: "you"}
THIS, THAT, YOU = Whom(Pick.THIS), Whom(Pick.THAT), Whom(Pick.YOU, (PLAYER,))
#: The card itself, even if it is an armament.
THIS_CARD = Whom(Pick.THIS, (ARMAMENT,))
LEGAL_TARGET = Whom(Pick.TARGET, (ENTITY, FORTIFICATION, AVATAR, PLAYER), Side.ENEMY, ladder=True)


class _Effect(Struct, frozen=True, omit_defaults=True, tag_field="do"):
    whom: Whom


class Damage(_Effect, frozen=True, tag="damage"):
    amount: int
    #: A kind of magic, or nothing for plain damage.
    kind: str = ""

    def __str__(self) -> str:
        return f"inflicts {f'{self.amount} {self.kind}'.strip()} damage upon {self.whom}"


class Gain(_Effect, frozen=True, tag="gain"):
    resource: str
    #: Below zero for a loss.
    amount: int

    def __str__(self) -> str:
        what = f"{abs(self.amount)} {self.resource}"
        if self.resource in MAGIC:
            what += " of any kind" if self.resource == ANY_MAGIC else " magic"
        return f"gives {self.whom} {what}" if self.amount > 0 else f"takes {what} from {self.whom}"

    @property
    def is_income(self) -> bool:
        return self.whom.pick is Pick.YOU and self.amount > 0 and self.resource != STAMINA


class Change(_Effect, frozen=True, tag="change"):
    """More or less `health` or `bonus` damage, or a keyword gained (1) or lost (-1)."""

    value: str
    amount: int
    this_turn: bool = False

    def __str__(self) -> str:
        told = f"gives {self.whom} {self.amount:+} {self.value.replace('bonus', 'damage')}"
        if self.value in (AIRBORNE, STEALTH):
            word = self.value.title()
            told = f"gives {self.whom} {word}"
            told = told if self.amount > 0 else f"takes {word} from {self.whom}"
        return f"{told} until the turn ends" if self.this_turn else told


class Verb(StrEnum):
    """The effects that need no more than whom and how many, each as it is told."""

    DRAW = "makes {whom} draw {amount}"
    DISCARD = "makes {whom} discard {amount}"
    HEAL = "removes {amount} damage from {whom}"
    PREVENT = "prevents the next {amount} damage to {whom} this turn"
    EXHAUST = "exhausts {whom}"
    READY = "readies {whom}"
    ELIMINATE = "eliminates {whom}"
    ANNIHILATE = "annihilates {whom}"
    REVIVE = "revives {whom} in place of a defeat"
    TO_HAND = "returns {whom} to its owner's hand"
    TO_PLAY = "returns {whom} to the battleground"
    CANCEL_ATTACK = "cancels the attack"
    CANCEL_RESPONSE = "cancels the effect or ability that it answers"


RETURNS = (Verb.TO_HAND, Verb.TO_PLAY)
#: The amount of "all damage".
ALL = 999


class Deed(_Effect, frozen=True, tag="deed"):
    #: The name of a Verb, so that its wording may change while stored cards do not.
    verb: str
    amount: int = 0

    def __str__(self) -> str:
        told = Verb[self.verb].format(whom=self.whom, amount=self.amount)
        return told.replace(f"the next {ALL}", "all").replace(str(ALL), "all")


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


_OPENINGS = {
    When.USED: "Ability",
    When.ATTACK: "Attack",
    When.REVIVAL: "Ability",
    When.PLAYED: "When played",
    When.ALWAYS: "While in play",
    When.UPKEEP: "In your upkeep",
    When.TURN_END: "In your resolution phase",
    When.ATTACKS: "When it attacks",
    When.DEFEATS: "When it defeats an entity",
    When.DEFEATED: "When it is defeated",
}
ACTIVATED = (When.USED, When.ATTACK, When.REVIVAL)


class Timing(Struct, frozen=True, omit_defaults=True):
    phases: tuple[str, ...] = PHASES
    #: Whose turn it must be.
    turn: Side = Side.ANY

    def __str__(self) -> str:
        whose = {Side.ANY: "any", Side.OWN: "your", Side.ENEMY: "an opponent's"}[self.turn]
        if self.phases == PHASES:
            return "at any time" if self.turn is Side.ANY else f"in {whose} turn"
        return f"in {whose} {' or '.join(self.phases)} phase"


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

    def __str__(self) -> str:
        terms = [_OPENINGS[self.when]]
        if self.when in ACTIVATED:
            terms = [f"{terms[0]} ({self.cost})"]
        terms += [str(self.timing)] * (self.timing != ANY_TIME) + ["once a turn"] * self.once_a_turn
        told = ", then ".join(map(str, self.effects)) or "the players apply the text"
        return f"{', '.join(terms)}: {told}."
