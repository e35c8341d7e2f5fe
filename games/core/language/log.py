"""The kinds of message that cards' effects log in any game."""

from games.core.messages import kind
from games.core.motion import ATTACK, DEATH, PULSE, label

ENDLESS = kind(
    "endless", "{amount} triggers have run in a row. Our ruling: those still waiting do nothing."
)
#: It has no sentence, since what the trigger does is told next. The board shows where it is from.
TRIGGERS = kind("triggers", "", PULSE)
CHOOSES = kind("chooses", "{source} chooses {target}.")
ONLY_CHOICE = kind("only choice", "{target} is the only choice.")
CHOOSES_MODE = kind("chooses mode", "{source} chooses: {0}")
DECLINES = kind("declines", "{source} lets the chance go by.")
CHANCE = kind("chance", "Chance picks {target}.", label("Chance"))
CHANCE_MODE = kind("chance mode", "Chance picks: {0}")
CHANCE_HITS = kind("chance hits", "The {amount}% chance comes off.")
CHANCE_MISSES = kind("chance misses", "The {amount}% chance fails.")

REVEALS = kind("reveals", "{source} reveals {details}.")
LOOKS = kind("looks", "{source} looks at {amount:a card}.")
SEES = kind("sees", "{source} sees {details}.")
PUTS_UNDER = kind("puts under", "{source} puts {amount:a card} on the bottom of the deck.")
SHUFFLES = kind("shuffles", "{source} shuffles the deck.")
DISCARDS = kind("discards", "{source} discards {target}.")
SACRIFICES = kind("sacrifices", "{source} sacrifices {target}.", DEATH)
STACKED = kind("stacked", "{target} goes to the {0} of {source}'s deck.")
MOVES_TO = kind("card moves to", "{target} goes to {source}'s {0}.")
ANNIHILATED = kind("annihilated", "{target} is annihilated.", DEATH)
ENTERS = kind("enters", "{target} comes into play on {source}'s side.")
NO_ROOM = kind("no room", "{source} has no room for {target}.")
GETS_CARD = kind("gets card", "{source} gets {target} in the {0}.")
VANISHES = kind("vanishes", "{target} is a token, and is gone.")
UNKNOWN_CARD = kind("unknown card", "The hall has no card named {target}, so none is made.")

TRANSFORMED = kind("transformed", "{source} becomes {target}.", label("Transformed", on="source"))
TAKES_CONTROL = kind("takes control", "{source} takes control of {target}.")
SILENCED = kind("silenced", "{target} is silenced.", label("Silenced"))
COUNTERS_PUT = kind("counters put", "{target} gets {amount} × {0}.", label("+{amount} {0}"))
COUNTERS_REMOVED = kind(
    "counters removed", "{target} loses {amount} × {0}.", label("−{amount} {0}")
)
AFFECTED = kind("affected", "{source} now affects {target}.", label("Affected"))
IN_HAND = kind("in hand", "In a hand, {target} is changed.")
GOES_ON = kind("goes on", "The effect of {source} goes on.")
SHIELDS = kind("shields", "{source} shields {target} for this turn.", label("Shielded", "help"))
PREVENTED = kind("prevented", "{amount} damage to {target} is prevented.", label("Prevented"))
FIGHTS = kind("fights", "{source} fights {target}.", ATTACK)
LOSES_BY_CARD = kind("loses by card", "{source} loses by a card's text")
