"""The kinds of message that Mythic Challenge logs."""

from games.core.messages import kind

PLAYS = kind("challenge.plays", "{source} plays {target}.")
PLAYS_SEVERAL = kind("challenge.plays several", "{source} plays {target} and {details:and}.")
NAMES = kind("challenge.names", '{source} names the challenge "{0}".')

FAIRY_DORMANT = kind("challenge.fairy dormant", "The Fairy does nothing while the Imp is in force.")
RULES_STOP = kind("challenge.rules stop", "The special rules stop.")
RULES_STOP_UNLESS_SAFE = kind(
    "challenge.rules stop unless safe",
    "The special rules stop, except in a field that was safe before.",
)
IMPS_CANCEL = kind("challenge.imps cancel", "The Imps cancel each other.")
SOLDIERS_FLEE = kind("challenge.soldiers flee", "Soldiers flee to {target}'s hand: {details}.")
TURNED_DOWN = kind("challenge.turned down", "Turned face down: {details}.")
JACK_TAKES = kind("challenge.jack takes", "The Jack takes {target}.")

# The details of a win are the field's score and the challenge's name, if it has one.
WINS = kind("challenge.wins", "{source} wins the challenge with {0}: {amount:+} to their points.")
WINS_NAMED = kind(
    "challenge.wins named", '{source} wins "{1}" with {0}: {amount:+} to their points.'
)
WINS_SOUR = kind(
    "challenge.wins sour",
    "{source} wins the challenge with {0}: {amount:+} to their points, soured by a joker.",
)
WINS_NAMED_SOUR = kind(
    "challenge.wins named sour",
    '{source} wins "{1}" with {0}: {amount:+} to their points, soured by a joker.',
)

LEAVES = kind("challenge.leaves", "{source} concedes, and the others play on.")
STUCK = kind("challenge.stuck", "{source} can neither play nor draw.")
LAST_TIED = kind("challenge.last tied", "The last challenge is tied, and nobody takes it.")
GAME_WON = kind("challenge.game won", "The game goes to {source:team}, with {amount:1 point}.")
GAME_DRAWN = kind("challenge.game drawn", "A draw, with {amount:1 point} each.")
