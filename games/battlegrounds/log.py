"""The kinds of message that Battlegrounds logs."""

from games.core.messages import kind
from games.core.motion import AIM, DAMAGE, DEATH, HEALING, PULSE, Motion, call, label, play


def _kind(name: str, sentence: str, *motions: Motion) -> str:
    return kind(f"battlegrounds.{name}", sentence, *motions)


TURN_ENDS = _kind("turn ends", "{source}'s turn ends.")
PASSES_TURN = _kind("passes turn", "{source} passes until the turn ends.")
PAYS_UPKEEP = _kind("pays upkeep", "{source} pays {0} for {target}.")
PAYS = _kind("pays", "{source} pays {0}.")
UNPAID = _kind("unpaid", "{target} is left unpaid, and is eliminated.", DEATH)
GAINS = _kind(
    "gains",
    "{source}: {target} gains {amount} {0} and has {1}.",
    label("+{amount} {0}", "help", "{0}"),
)
LOSES = _kind(
    "loses",
    "{source}: {target} loses {amount} {0} and has {1}.",
    label("−{amount} {0}", "harm", "{0}"),
)
COLLECTS = _kind(
    "collects",
    "{target} now takes the {amount} {0} that had no room, and has {1}.",
    label("+{amount} {0}", "help", "{0}"),
)
NO_MAGE = _kind("no mage", "{source}: {target} controls no mage, and adds no magic.")

DEPLOYS = _kind("deploys", "{source} deploys {target}.", play())
#: The details are the seat and a verb such as "plays" or "uses".
ACTS = _kind("acts", "{0:seat} {1} {source}.", play("source"))
ACTS_AT = _kind("acts at", "{0:seat} {1} {source}, aimed at {target}.", play("source", at="target"))
ATTACKS = _kind("attacks", "{0:seat} attacks {target} with {source}.", AIM)
ATTACKS_ARMED = _kind("attacks armed", "{0:seat} attacks {target} with {source} and its {1}.", AIM)
ATTACKS_ALL = _kind("attacks all", "{0:seat} attacks with {source}.", PULSE)
DEFENDS = _kind("defends", "{source} defends.", label("Defends", on="source"))
DEFENDS_ARMED = _kind("defends armed", "{source} defends with {0}.", label("Defends", on="source"))
WIELDS = _kind("wields", "{source} wields {target}.", PULSE)
PUT_DOWN = _kind("put down", "{target} is put down.")

#: In these the source is a card, or the words "The attack" or "The defence".
FIZZLES = _kind("fizzles", "{source} does nothing: {0}.", call("{source} does nothing"))
REDIRECTED = _kind("redirected", "{source} goes to {target} instead.", label("Redirected"))
CANCELLED = _kind("cancelled", "{source} is cancelled.", call("{source} is cancelled"))

INFLICTS = _kind("inflicts", "{source} inflicts {amount}{0} damage upon {target}.", DAMAGE)
HURTS = _kind(
    "hurts", "{source} inflicts {amount}{0} damage upon {target}, who has {1} stamina.", DAMAGE
)
HEALED = _kind("healed", "{amount} damage is removed from {target}.", HEALING)
GETS = _kind("gets", "{target} gets {amount:+} {0}{1}.", label("{amount:+} {0}"))
IS_SET = _kind("is set", "The {0} of {target} is set to {amount}{1}.", label("{0} {amount}"))
GAINS_KEYWORD = _kind("gains keyword", "{target} gains {0}{1}.", label("{0}", "help"))
LOSES_KEYWORD = _kind("loses keyword", "{target} loses {0}{1}.", label("No {0}"))
EXHAUSTED = _kind("exhausted", "{target} is exhausted.", label("Exhausted"))
READIED = _kind("readied", "{target} is readied.", label("Ready", "help"))
REPRIEVED = _kind("reprieved", "{target} will be revived if it is defeated this turn.")
REVIVED = _kind("revived", "{target} is revived.", label("Revived", "help"))
ELIMINATED = _kind("eliminated", "{target} is eliminated.", DEATH)
DEFEATED = _kind("defeated", "{target} is defeated, and goes to the crypt.", DEATH)
DEFEATED_FOR_GOOD = _kind("defeated for good", "{target} is defeated, and is annihilated.", DEATH)

NO_CARD = _kind("no card", "{source} has no card to draw")
NO_STAMINA = _kind("no stamina", "{source} has no stamina left")
TEAM_WINS = _kind("team wins", "{0:seat} and {1:seat} win.")
IS_OUT = _kind(
    "is out", "{source} {0}, and is out. Their cards leave play.", call("{source} is out")
)
