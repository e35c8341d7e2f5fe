"""The kinds of message that Mythrel logs."""

from games.core.messages import kind
from games.core.motion import ATTACK, DAMAGE, DEATH, HEALING, label, play

MULLIGAN = kind("mythrel.mulligan", "{source} takes a mulligan.", label("Mulligan", on="source"))
KEEPS = kind("mythrel.keeps", "{source} keeps the hand.")
ENDS_TURN = kind("mythrel.ends turn", "{source} ends the turn.")
PLAYS = kind("mythrel.plays", "{source} plays {target}.", play())
PLAYS_AT = kind("mythrel.plays at", "{source} plays {0} at {target}.", play(0, at="target"))
PAYS_LIFE = kind(
    "mythrel.pays life",
    "{source} pays {amount} life and has {0}.",
    label("−{amount}", "harm", on="source"),
)
PAYS_MANA = kind("mythrel.pays mana", "{source} pays {amount} mana.")
ATTACKS = kind("mythrel.attacks", "{0:seat} attacks {target} with {source}.", ATTACK)
ATTACK_FAILS = kind("mythrel.attack fails", "The attack comes to nothing.")

HURT = kind("mythrel.hurt", "{target} takes {amount} damage and has {0} life.", DAMAGE)
DAMAGED = kind("mythrel.damaged", "{target} takes {amount} damage.", DAMAGE)
WARDED = kind(
    "mythrel.warded", "{target}'s Ward cancels {amount} damage and is gone.", label("Warded")
)
HEALED = kind("mythrel.healed", "{amount} damage is removed from {target}.", HEALING)
DESTROYED = kind("mythrel.destroyed", "{target} is destroyed.", DEATH)
GAINS = kind(
    "mythrel.gains", "{target} gains {amount} {0} and has {1}.", label("+{amount}", "help", "{0}")
)
LOSES = kind(
    "mythrel.loses", "{target} loses {amount} {0} and has {1}.", label("−{amount}", "harm", "{0}")
)
IS_NOW = kind("mythrel.is now", "{target} is now {0}/{1}.", label("{0}/{1}"))
IS_SET = kind("mythrel.is set", "{target} is set to {0}/{1}.", label("{0}/{1}"))
GAINS_KEYWORD = kind("mythrel.gains keyword", "{target} gains {0}.", label("{0}", "help"))
LOSES_KEYWORD = kind("mythrel.loses keyword", "{target} loses {0}.", label("No {0}"))
POISONED = kind("mythrel.poisoned", "{target} is poisoned.", label("Poisoned"))
POISON_WORKS = kind("mythrel.poison works", "Poison works on {target}.", label("Poison"))
FROZEN = kind("mythrel.frozen", "{target} is frozen.", label("Frozen"))
THAWS = kind("mythrel.thaws", "{target} thaws.", label("Thaws"))

IDLES = kind("mythrel.idles", "{source} concedes, and sits idle. {target} must finish the game.")
OUT_OF_LIFE = kind("mythrel.out of life", "{source} is out of life")
OUT_OF_CARDS = kind("mythrel.out of cards", "{source} is out of cards")
CONCEDES_TOO = kind("mythrel.concedes too", "{source} concedes too")
HAS_CONCEDED = kind("mythrel.has conceded", "{source} has conceded")
BOTH_LOSE = kind("mythrel.both lose", "both lose.")
