"""The values and moves of a MYTH position."""

from typing import Final, Literal, TypeAlias, TypedDict

from games.core import pieces, state
from games.core.moves import GameMove, MovePhrase, UntappedText
from games.myth.cards import MythCard

STARTING_HEALTH = 80
ROUNDS = 4
HOLDER_SLOTS = 3

Phase: TypeAlias = Literal["opening", "placing", "closing"]
#: The phase in which Yahweh may act.
OPENING: Final = "opening"
PLACING: Final = "placing"
#: The phase for the other leaders, and for manual cards.
CLOSING: Final = "closing"


class GameValues(TypedDict, total=False):
    #: The round, from 1.
    turn: int
    phase: Phase
    #: The seats that have yet to act in this phase, in order.
    waiting: tuple[int, ...]
    #: The seats whose leaders have acted in this round.
    invoked: tuple[int, ...]
    #: 1 if Yahweh has acted in this round.
    swapped: int
    #: Each seat's pantheon and leader, or "" until its first card shows them.
    pantheons: tuple[str, ...]
    leaders: tuple[str, ...]
    #: For each round that is over, each team's attack, defense and health at its end.
    rounds: tuple[tuple[tuple[int, int, int], ...], ...]


class SeatValues(TypedDict, total=False):
    """A seat's values. All but `used` are shared by the team."""

    health: int
    attack: int
    defense: int
    #: What a judge has added to this round's totals.
    extra_attack: int
    extra_defense: int
    #: The round in which the seat's leader acted; 0 until then.
    used: int


class PieceValues(TypedDict, total=False):
    """A placed card's values. A card that counts as printed has none."""

    #: What the card adds to its team's totals.
    attack: int
    defense: int
    #: The sum of the card's bonuses and penalties.
    modifier: int
    #: The totals that the card adds to, as bits: 1 is attack, 2 defense and 3 both.
    kind: int
    #: 1 if the card's defense counts twice.
    doubled: int
    #: What a judge has added to the score, and 1 if a judge has made the card a hybrid.
    extra: int
    hybrid: int


State: TypeAlias = state.State[MythCard, GameValues, SeatValues, PieceValues]
Player: TypeAlias = pieces.SeatState[MythCard, SeatValues, PieceValues]
Character: TypeAlias = pieces.Piece[MythCard, PieceValues]


class PlaceCard(GameMove, frozen=True):
    card: MythCard
    drawn_back: MythCard | None = None

    def phrase(self) -> MovePhrase:
        return MovePhrase("play", (self.card,), self.drawn_back)


class Invoke(GameMove, frozen=True):
    leader: MythCard
    target: Character | None = None
    sacrifice: Character | None = None

    def phrase(self) -> MovePhrase:
        price = (UntappedText("with"), self.sacrifice) if self.sacrifice else ()
        return MovePhrase("invoke", (self.leader, *price), self.target)


def placed_cards(state: State) -> tuple[list[Character], list[Character]]:
    """Return the cards in play, for each team."""
    teams: tuple[list[Character], list[Character]] = ([], [])
    for player in state.seats:
        teams[player.team].extend(player.zones["holder"].pieces)
    return teams
