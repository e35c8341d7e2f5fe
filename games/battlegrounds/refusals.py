"""Every reason for which a move is refused.

The rules answer "why not?" with one of these, or with None. Listing the legal moves and checking a
move ask the same questions, and only the check pays for a sentence.
"""

from typing import NamedTuple

from games.battlegrounds.cards import BattleCard
from games.core.errors import IllegalMove, RuleSource

_RULING = RuleSource.RULING


class Why(NamedTuple):
    rule: str
    message: str
    source: RuleSource = RuleSource.PUBLISHER

    def refusal(self, card: BattleCard | None = None, **words: object) -> IllegalMove:
        message = self.message.format(card=card.name if card else "", **words)
        return IllegalMove(message, self.rule, self.source, sample=bool(card and card.sample))


# Whose move it is.
OUT = Why("out", "{player} is out of the game.", _RULING)
TURN = Why("turn", "It is {active}'s turn, not {player}'s.")
PRIORITY = Why("priority", "{asked} may respond first, or pass.", _RULING)
UNRESOLVED = Why("priority", "What is waiting resolves first: respond, or pass.", _RULING)
NOTHING_WAITS = Why("priority", "Nothing is waiting for a response from {player}.", _RULING)
QUESTION = Why("question", "First {asked} must {what}.", _RULING)
NOT_ASKED = Why("question", "{player} has nothing to {verb} now.", _RULING)
PHASE = Why("phase", "{what} only in the {wanted} phase, and this is the {phase} phase.")
TOO_EARLY = Why("phase", 'A turn ends after its battle phase. Say "next" to go on.')
UNPAID = Why("phase", 'First {player} pays the upkeep of {dues}, or says "next" and loses it.')
TIMING = Why("phase", "{card} works only {timing}, and this is {active}'s {phase} phase.")
ONLINE = Why("priority", 'In a dealt game the others pass for themselves: say "end".', _RULING)
COUNTED = Why("deck-out", "{player}'s deck is counted, and has {left} left.", _RULING)

# Cards and abilities.
COST = Why("cost", "{card} costs {cost}, and {player} has {has}.", _RULING)
UPKEEP_COST = Why("cost", "The upkeep of {dues} is {cost}, and {player} has {has}.")
NOT_DUE = Why("upkeep", "No upkeep is due{what}.")
FORTIFICATION = Why("fortification", "{player} needs a fortification to deploy {card}.")
MAGIC_ENTITY = Why("mage", "{card} is a magic entity, and {player} controls no mage.")
NO_MAGE = Why("mage", "{card} adds magic, and {player} controls no mage.")
CONTROLLER = Why("controller", "{player} does not control that {card}.")
EXHAUSTED = Why("exhausted", "{actor} is exhausted, and can activate nothing.")
UNWIELDED = Why("wielder", "{card} works only while an entity wields it.")
ONCE_A_CHAIN = Why("once-a-chain", "That ability of {card} has worked in this chain.", _RULING)
ONCE_A_TURN = Why("once-a-turn", "That ability of {card} works once a turn.", _RULING)
NO_HEALTH = Why("no-health", "{card} has no health, so it takes no damage.", _RULING)
NO_ABILITY = Why("no-ability", "{card} has no such ability to {verb}.")
IS_AN_ATTACK = Why("no-ability", '{card} inflicts damage, which is an attack: say "attack".')
NO_ATTACK = Why("no-attack", "{card} has no weapon and no attack of its own, so it cannot {verb}.")
NOT_ITS_WEAPON = Why("no-attack", "{card} does not wield {weapon} as a weapon.")
NOT_AN_ENTITY = Why("no-attack", "{card} is not an entity, so it cannot {verb}.", _RULING)
TERMS = Why("card-text", "{player} cannot meet the terms that {card} sets.")
BARRED_BY_TEXT = Why("card-text", "A card's text keeps {player} from using {card}.")
TEXT_FORBIDS = Why("card-text", "A card's text forbids {what}.")
MUST_ATTACK = Why("card-text", "A card's text says that {entities} must attack first.")
NO_ATTACK_TO_CANCEL = Why("target", "{card} cancels an attack, and none is waiting.", _RULING)
NOTHING_TO_CANCEL = Why("target", "{card} must answer an effect or an ability.", _RULING)

# Targets.
NO_TARGET = Why("target", "{card} takes no target.", _RULING)
NEEDS_TARGET = Why("target", "{card} needs a target: {aim}.", _RULING)
WRONG_TARGET = Why("target", "{card} is aimed at {aim}, which {target} is not.", _RULING)
NOT_REDIRECTED = Why("ladder", "{card} must now go to {guards}.", _RULING)
GUARDED = Why("ladder", "{target} is not a legal target while {owner} has {rung}: {guards}.")
GUARDED_IN_AIR = Why("ladder", "{card} is Airborne, but cannot fly past {guards} to {target}.")
GROUNDED = Why(
    "ladder",
    "{card} flies to Airborne cards, the player or the avatar. It reaches {target} only as an "
    "ordinary attack would, after {guards}.",
    _RULING,
)
UNSTEALTHY = Why(
    "ladder",
    "Stealth reaches the player or an entity. {card} reaches {target} only after {guards}.",
    _RULING,
)

# Defending and reviving.
STEALTHY = Why("stealth", "{card} is attacked with Stealth, and cannot defend.")
NOT_ATTACKED = Why("defender", "Only the entity that is attacked defends, and that is {card}.")
UNDEFENDED = Why("card-text", "A card's text keeps {card} from defending.")
OUT_OF_REACH = Why("target", "The battle ability of {card} cannot hit this attacker.", _RULING)
CANNOT_PAY = Why("cost", "{card} has no battle ability that can be paid for and used.", _RULING)
DEFENDED = Why(
    "once-a-turn", "{card} has used its battle ability, which works once a turn.", _RULING
)
ANNIHILATION = Why("annihilated", "{card} is annihilated, and can never be revived.")
TOO_LATE = Why(
    "revive",
    "{card} is in the crypt. Reviving takes the place of a defeat, and needs an entity that is not "
    "exhausted and an ability that can be paid for.",
)
CANNOT_REVIVE = Why("revive", "{card} cannot revive {target}.", _RULING)

# Armaments.
NOT_AN_ARMAMENT = Why("wielder", "{card} is not an armament.")
WIELDER = Why("wielder", "Only an entity of {player}'s can wield {card}.")
MINION = Why("minion", "{target} is a minion, and minions wield nothing.")
MAGIC_ARMAMENT = Why("magic-armament", "{card} is magic, and {target} is not a mage.")
CLASS = Why("class", "{card} needs the class {classes}, which {target} does not have.")
SLOT = Why("slot", "{target} has a {slot} already, and may have only one.")
TWO_HANDS = Why("two-handed", "{target} cannot wield a two-handed weapon and a shield together.")
MOVED = Why("once-a-turn", "{card} has changed hands once this turn.", _RULING)
NOT_WIELDED = Why("wielder", "Nobody wields {card}.")
WIELDED = Why("wielder", "{target} wields {card} already.")
