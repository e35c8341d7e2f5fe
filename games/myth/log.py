"""The kinds of message that MYTH logs."""

from games.core import motion
from games.core.messages import kind
from games.core.motion import ATTACK, DEATH, call, label, play

ROUND = kind("myth.round", "Round {amount}.", call("Round {amount}"))
PLACES = kind("myth.places", "{source} places {target}.", play())
DRAWS_BACK = kind("myth.draws back", "{source} draws back {target}.")

INVOKES = kind("myth.invokes", "{source} invokes {target}.", play())
DECLINES = kind("myth.declines", "{source} does not invoke their leader.")
SWAPPED = kind(
    "myth.swapped",
    "In this round attack counts as defense, and defense as attack.",
    call("Attack and defense swap"),
)
DOUBLED = kind("myth.doubled", "The defense of {target} is doubled.", label("×2", "help"))
REMOVED = kind("myth.removed", "{target} is removed.", DEATH)

SCORED_EARLY = kind("myth.scored early", "The round is scored with the totals as they stand.")
DAMAGE = kind(
    "myth.damage",
    "Attack {0} against defense {1} does {amount} damage to {target:team}, leaving {2} health.",
    call("{source:team}: attack {0} against defense {1}"),
    ATTACK,
    motion.DAMAGE,
)
GAME_WON = kind("myth.game won", "The game goes to {source:team}, by {0} health to {1}.")
GAME_DRAWN = kind("myth.game drawn", "A draw, with {amount} health each.")
