"""The kinds of message that Battlegrounds logs."""

from games.core.messages import kind


def _kind(name: str, sentence: str) -> str:
    return kind(f"battlegrounds.{name}", sentence)


TURN_ENDS = _kind("turn ends", "{source}'s turn ends.")
PASSES_TURN = _kind("passes turn", "{source} passes until the turn ends.")
PAYS_UPKEEP = _kind("pays upkeep", "{source} pays {0} for {target}.")
PAYS = _kind("pays", "{source} pays {0}.")
UNPAID = _kind("unpaid", "{target} is left unpaid, and is eliminated.")
GAINS = _kind("gains", "{source}: {target} gains {amount} {0} and has {1}.")
LOSES = _kind("loses", "{source}: {target} loses {amount} {0} and has {1}.")
COLLECTS = _kind("collects", "{target} now takes the {amount} {0} that had no room, and has {1}.")
NO_MAGE = _kind("no mage", "{source}: {target} controls no mage, and adds no magic.")

DEPLOYS = _kind("deploys", "{source} deploys {target}.")
#: The details are the seat and a verb such as "plays" or "uses".
ACTS = _kind("acts", "{0:seat} {1} {source}.")
ACTS_AT = _kind("acts at", "{0:seat} {1} {source}, aimed at {target}.")
ATTACKS = _kind("attacks", "{0:seat} attacks {target} with {source}.")
ATTACKS_ARMED = _kind("attacks armed", "{0:seat} attacks {target} with {source} and its {1}.")
ATTACKS_ALL = _kind("attacks all", "{0:seat} attacks with {source}.")
DEFENDS = _kind("defends", "{source} defends.")
DEFENDS_ARMED = _kind("defends armed", "{source} defends with {0}.")
WIELDS = _kind("wields", "{source} wields {target}.")
PUT_DOWN = _kind("put down", "{target} is put down.")

#: In these the source is a card, or the words "The attack" or "The defence".
FIZZLES = _kind("fizzles", "{source} does nothing: {0}.")
REDIRECTED = _kind("redirected", "{source} goes to {target} instead.")
CANCELLED = _kind("cancelled", "{source} is cancelled.")

INFLICTS = _kind("inflicts", "{source} inflicts {amount}{0} damage upon {target}.")
HURTS = _kind("hurts", "{source} inflicts {amount}{0} damage upon {target}, who has {1} stamina.")
HEALED = _kind("healed", "{amount} damage is removed from {target}.")
GETS = _kind("gets", "{target} gets {amount:+} {0}{1}.")
IS_SET = _kind("is set", "The {0} of {target} is set to {amount}{1}.")
GAINS_KEYWORD = _kind("gains keyword", "{target} gains {0}{1}.")
LOSES_KEYWORD = _kind("loses keyword", "{target} loses {0}{1}.")
EXHAUSTED = _kind("exhausted", "{target} is exhausted.")
READIED = _kind("readied", "{target} is readied.")
REPRIEVED = _kind("reprieved", "{target} will be revived if it is defeated this turn.")
REVIVED = _kind("revived", "{target} is revived.")
ELIMINATED = _kind("eliminated", "{target} is eliminated.")
DEFEATED = _kind("defeated", "{target} is defeated, and goes to the crypt.")
DEFEATED_FOR_GOOD = _kind("defeated for good", "{target} is defeated, and is annihilated.")

NO_CARD = _kind("no card", "{source} has no card to draw")
NO_STAMINA = _kind("no stamina", "{source} has no stamina left")
TEAM_WINS = _kind("team wins", "{0:seat} and {1:seat} win.")
IS_OUT = _kind("is out", "{source} {0}, and is out. Their cards leave play.")
