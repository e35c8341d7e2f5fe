"""Every reason for which a move is refused.

The rules answer "why not?" with one of these, or with None. Listing the legal moves and checking a
move use the same functions, and only the check takes the time to format a message.
"""

from typing import NamedTuple

from games.battlegrounds.cards import BattleCard
from games.core.errors import IllegalMove, RuleSource

_RULING = RuleSource.RULING


class Reason(NamedTuple):
    rule: str
    message: str
    source: RuleSource = RuleSource.PUBLISHER

    def refusal(self, card: BattleCard | None = None, **words: object) -> IllegalMove:
        message = self.message.format(card=card.name if card else "", **words)
        return IllegalMove(message, self.rule, self.source, sample=bool(card and card.sample))


# Whose move it is.
OUT = Reason("out", "{player} is out of the game.", _RULING)
TURN = Reason("turn", "It is {active}'s turn, not {player}'s.")
PRIORITY = Reason("priority", "{asked} may respond first, or pass.", _RULING)
UNRESOLVED = Reason("priority", "The chain must resolve first: respond, or pass.", _RULING)
NOTHING_WAITS = Reason("priority", "Nothing is waiting for a response from {player}.", _RULING)
QUESTION = Reason("question", "First {asked} must {what}.", _RULING)
NOT_ASKED = Reason("question", "{player} has nothing to {verb} now.", _RULING)
PHASE = Reason("phase", "{what} only in the {wanted} phase, and this is the {phase} phase.")
TOO_EARLY = Reason("phase", 'A turn ends after its battle phase. Say "next" to go on.')
UNPAID = Reason("phase", 'First {player} pays the upkeep of {dues}, or says "next" and loses it.')
TIMING = Reason("phase", "{card} works only {timing}, and this is {active}'s {phase} phase.")
ONLINE = Reason("priority", 'In a dealt game the others pass for themselves: say "end".', _RULING)
COUNTED = Reason("deck-out", "{player}'s deck is counted, and has {left} left.", _RULING)

# Cards and abilities.
COST = Reason("cost", "{card} costs {cost}, and {player} has {has}.", _RULING)
UPKEEP_COST = Reason("cost", "The upkeep of {dues} is {cost}, and {player} has {has}.")
NOT_DUE = Reason("upkeep", "No upkeep is due{what}.")
FORTIFICATION = Reason("fortification", "{player} needs a fortification to deploy {card}.")
MAGIC_ENTITY = Reason("mage", "{card} is a magic entity, and {player} controls no mage.")
NO_MAGE = Reason("mage", "{card} adds magic, and {player} controls no mage.")
CONTROLLER = Reason("controller", "{player} does not control that {card}.")
EXHAUSTED = Reason("exhausted", "{actor} is exhausted, and cannot use any ability.")
UNWIELDED = Reason("wielder", "{card} works only while an entity wields it.")
ONCE_A_CHAIN = Reason(
    "once-a-chain", "{card} has already used that ability in this chain.", _RULING
)
ONCE_A_TURN = Reason("once-a-turn", "That ability of {card} works once a turn.", _RULING)
NO_HEALTH = Reason("no-health", "{card} has no health, so it takes no damage.", _RULING)
NO_ABILITY = Reason("no-ability", "{card} has no such ability to {verb}.")
IS_AN_ATTACK = Reason("no-ability", '{card} inflicts damage, which is an attack: say "attack".')
NO_ATTACK = Reason(
    "no-attack", "{card} has no weapon and no attack of its own, so it cannot {verb}."
)
NOT_ITS_WEAPON = Reason("no-attack", "{card} does not wield {weapon} as a weapon.")
NOT_AN_ENTITY = Reason("no-attack", "{card} is not an entity, so it cannot {verb}.", _RULING)
TERMS = Reason("card-text", "{player} cannot meet the condition or extra cost of {card}.")
BARRED_BY_TEXT = Reason("card-text", "A card's text keeps {player} from using {card}.")
TEXT_FORBIDS = Reason("card-text", "A card's text forbids {what}.")
MUST_ATTACK = Reason("card-text", "A card's text says that {entities} must attack first.")
NO_ATTACK_TO_CANCEL = Reason("target", "{card} cancels an attack, and none is waiting.", _RULING)
NOTHING_TO_CANCEL = Reason("target", "{card} needs an effect or ability to cancel.", _RULING)

# Targets.
NO_TARGET = Reason("target", "{card} takes no target.", _RULING)
NEEDS_TARGET = Reason("target", "{card} needs a target: {aim}.", _RULING)
WRONG_TARGET = Reason("target", "{card} must target {aim}, which {target} is not.", _RULING)
NOT_REDIRECTED = Reason("ladder", "{card} must now go to {guards}.", _RULING)
GUARDED = Reason("ladder", "{target} is not a legal target while {owner} has {rung}: {guards}.")
GUARDED_IN_AIR = Reason("ladder", "{card} is Airborne, but cannot fly past {guards} to {target}.")
GROUNDED = Reason(
    "ladder",
    "{card} flies to Airborne cards, the player or the avatar. It reaches {target} only as an "
    "ordinary attack would, after {guards}.",
    _RULING,
)
UNSTEALTHY = Reason(
    "ladder",
    "Stealth reaches the player or an entity. {card} reaches {target} only after {guards}.",
    _RULING,
)

# Defending and reviving.
STEALTHY = Reason("stealth", "{card} is attacked with Stealth, and cannot defend.")
NOT_ATTACKED = Reason("defender", "Only the entity that is attacked defends, and that is {card}.")
UNDEFENDED = Reason("card-text", "A card's text keeps {card} from defending.")
OUT_OF_REACH = Reason("target", "The battle ability of {card} cannot hit this attacker.", _RULING)
CANNOT_PAY = Reason("cost", "{card} has no battle ability that can be paid for and used.", _RULING)
DEFENDED = Reason(
    "once-a-turn", "{card} has used its battle ability, which works once a turn.", _RULING
)
ANNIHILATION = Reason("annihilated", "{card} is annihilated, and can never be revived.")
TOO_LATE = Reason(
    "revive",
    "{card} is in the crypt. Reviving takes the place of a defeat, and needs an entity that is not "
    "exhausted and an ability that can be paid for.",
)
CANNOT_REVIVE = Reason("revive", "{card} cannot revive {target}.", _RULING)

# Armaments.
NOT_AN_ARMAMENT = Reason("wielder", "{card} is not an armament.")
WIELDER = Reason("wielder", "Only an entity of {player}'s can wield {card}.")
MINION = Reason("minion", "{target} is a minion, and minions wield nothing.")
MAGIC_ARMAMENT = Reason("magic-armament", "{card} is magic, and {target} is not a mage.")
CLASS = Reason("class", "{card} needs the class {classes}, which {target} does not have.")
SLOT = Reason("slot", "{target} has a {slot} already, and may have only one.")
TWO_HANDS = Reason("two-handed", "{target} cannot wield a two-handed weapon and a shield together.")
MOVED = Reason("once-a-turn", "{card} has changed hands once this turn.", _RULING)
NOT_WIELDED = Reason("wielder", "Nobody wields {card}.")
WIELDED = Reason("wielder", "{target} wields {card} already.")
