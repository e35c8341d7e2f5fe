"""The kinds of message that Mythic Challenge logs."""

from games.core.messages import kind
from games.core.motion import PULSE, TRICK_WON, call, play

PLAYS = kind("challenge.plays", "{source} plays {target}.", play())
PLAYS_SEVERAL = kind(
    "challenge.plays several", "{source} plays {target} and {details:and}.", play()
)
NAMES = kind("challenge.names", '{source} names the challenge "{0}".', call("“{0}”"))

FAIRY_DORMANT = kind("challenge.fairy dormant", "The Fairy does nothing while the Imp is in force.")
RULES_STOP = kind(
    "challenge.rules stop", "The special rules stop.", PULSE, call("No special rules")
)
RULES_STOP_UNLESS_SAFE = kind(
    "challenge.rules stop unless safe",
    "The special rules stop, except in a field that was safe before.",
    PULSE,
    call("No special rules"),
)
IMPS_CANCEL = kind(
    "challenge.imps cancel", "The Imps cancel each other.", PULSE, call("The Imps cancel")
)
SOLDIERS_FLEE = kind(
    "challenge.soldiers flee", "Soldiers flee to {target}'s hand: {details}.", PULSE
)
TURNED_DOWN = kind("challenge.turned down", "Turned face down: {details}.", PULSE)
JACK_TAKES = kind("challenge.jack takes", "The Jack takes {target}.", PULSE)

# The details of a win are the field's score and the challenge's name, if it has one.
WINS = kind(
    "challenge.wins", "{source} wins the challenge with {0}: {amount:+} to their points.", TRICK_WON
)
WINS_NAMED = kind(
    "challenge.wins named", '{source} wins "{1}" with {0}: {amount:+} to their points.', TRICK_WON
)
WINS_SOUR = kind(
    "challenge.wins sour",
    "{source} wins the challenge with {0}: {amount:+} to their points, soured by a joker.",
    TRICK_WON,
)
WINS_NAMED_SOUR = kind(
    "challenge.wins named sour",
    '{source} wins "{1}" with {0}: {amount:+} to their points, soured by a joker.',
    TRICK_WON,
)

LEAVES = kind("challenge.leaves", "{source} concedes, and the others play on.")
STUCK = kind("challenge.stuck", "{source} can neither play nor draw.")
LAST_TIED = kind(
    "challenge.last tied", "The last challenge is tied, and nobody takes it.", call("A tie")
)
GAME_WON = kind("challenge.game won", "The game goes to {source:team}, with {amount:1 point}.")
GAME_DRAWN = kind("challenge.game drawn", "A draw, with {amount:1 point} each.")
