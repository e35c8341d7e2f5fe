"""The kinds of message that MON logs."""

from games.core.messages import kind
from games.core.motion import call, duel, label

ATTACKS = kind("mon.attacks", "{source} attacks with the {0}.", label("{0}!", on="source"))
ATTACKS_IN_SILHOUETTE = kind(
    "mon.attacks in silhouette",
    "{source} attacks with the {0}, in the silhouette of a {1}.",
    label("{0}!", on="source"),
)
DEFENDS = kind("mon.defends", "{source} meets {target} with {0}.")
DRAWS_DIE = kind(
    "mon.draws die", "{source} draws {target}, a {amount}.", label("Die: {amount}", on="source")
)

_SUMS = "{source} has {0} + {1} ({2}) against {3} + {4} ({5}): "
_DUEL = duel(strengths=(0, 3), dice=(1, 4))
_BEATEN = ", and {8} goes under the pile, undead."
# In these three, the source is the attacking character and the target the defending one.
BATTLE_TIED = kind("mon.battle tied", _SUMS + "a tie, and both are weary.", _DUEL)
BATTLE_WON = kind("mon.battle won", _SUMS + "{6:seat} wins {7}" + _BEATEN, _DUEL)
UNDEAD_WON = kind("mon.undead won", _SUMS + "{6:seat} wins the undead {7}" + _BEATEN, _DUEL)

UNDEAD_STRIKES = kind(
    "mon.undead strikes",
    "{source} is undead: it defeats its opponent, and leaves the game.",
    call("Undead {source} strikes"),
)
GOES_UNDER = kind("mon.goes under", "{target} goes under the pile, undead.")
CALLED_OFF = kind("mon.called off", "The battle is called off.", call("Called off"))

ROUND = kind(
    "mon.round",
    "Round {amount}: armies of {0} and {1}, and the pile is shuffled.",
    call("Round {amount}"),
)
THROW_TO_START = kind("mon.throw to start", "Rock-paper-scissors decides who attacks.")
STARTS = kind(
    "mon.starts",
    "{source} starts, with {0} against {target}'s {1}.",
    call("{source} starts: {0} beats {1}"),
)

NO_CARDS = kind("mon.no cards", "{source} has no cards left")
GAME_DRAWN = kind("mon.game drawn", "A draw: both armies are gone at once.")
