"""The kinds of message that any game may log."""

from games.core.messages import kind
from games.core.motion import TURN_BEGINS, call

#: Ready-made sentences, which games of version 1 stored. The second has seats among its words.
TEXT = kind("text", "{0}")
TEXT_WITH_SEATS = kind("text with seats", "{details:words}")

TURN = kind("turn", "Turn {amount}: {source}.", TURN_BEGINS)
DRAWS = kind("draws", "{source} draws {amount:a card}.")
#: It follows DRAWS, and takes its place for whoever may see the cards.
DREW = kind("drew", "{source} draws {details}.")
MANUAL = kind("manual", "The players apply the text of {source} themselves.")

FORCED = kind("forced", "The next move is forced through.")
ADJUSTED = kind("adjusted", "{target}: {0} is adjusted from {1} to {amount}.")
MOVED = kind("moved", "{0} is moved from {source}{1} to {target}{2}.")
DEFINED = kind("defined", "{source} describes a card that the hall lacks: {target}.")
UNDONE = kind("undone", "The last move is taken back.", call("Taken back"))
UNDONE_SEVERAL = kind(
    "undone several", "The last {amount} moves are taken back.", call("Taken back")
)

WINS = kind("wins", "{source} wins.")
DRAWN_GAME = kind("drawn game", "the game is a draw.")
CONCEDES = kind("concedes", "{source} concedes")
GOES_TO = kind("goes to", "the game goes to {source:team}.")

OUTDATED = kind("outdated", "Today's rules refuse the next move, which is made as it was recorded.")
UNJUDGED = kind(
    "unjudged", "Today's rules cannot follow the line “{0}”. It is kept, and does nothing."
)
