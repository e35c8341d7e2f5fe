"""The values and moves of a Mythic Challenge position.

A player without a partner is a team of one. Team n's `field`, `pile` and `sour` pile are zones of
seat n, its first member.
"""

from typing import TypeAlias, TypedDict

from games.challenge.cards import ChallengeCard
from games.core import pieces, state
from games.core.moves import GameMove, MovePhrase
from games.core.notation import quote

HAND = 10

Teams: TypeAlias = tuple[int, ...]
Cards: TypeAlias = tuple[ChallengeCard, ...]


class GameValues(TypedDict, total=False):
    turn: int
    active: int
    #: The id of the card that the active seat has just drawn.
    drawn: int | None
    #: The seat that opened this challenge, and the name that it gave.
    opener: int | None
    title: str
    #: A joker has been played in this challenge.
    soured: bool
    #: How many Imps lie face up.
    imps: int
    #: The teams whose Fairy is at work, and those whose Fairy waits for an Imp to be cancelled.
    safe: Teams
    dormant: Teams
    #: The teams that have a Queen, or a King, face up in their field.
    queens: Teams
    kings: Teams


class SeatValues(TypedDict, total=False):
    """A seat's values, all of which are shared by its team."""

    points: int
    #: The score of the team's field.
    field: int
    #: What a judge has added to `points` and `field`.
    extra_points: int
    extra_field: int
    #: The bit of the field's suit; 0 while the field has none.
    suit: int
    #: The seat that first played to the field.
    controller: int | None
    #: 1 once the team has conceded.
    out: int


class PieceValues(TypedDict, total=False):
    """A card's values. They are 1 or 0, so that a judge can adjust them."""

    #: An Ace has turned the card face down.
    down: int
    #: A Fairy that was played while an Imp was in force.
    dormant: int


State: TypeAlias = state.State[ChallengeCard, GameValues, SeatValues, PieceValues]
Player: TypeAlias = pieces.SeatState[ChallengeCard, SeatValues, PieceValues]
Piece: TypeAlias = pieces.Piece[ChallengeCard, PieceValues]


class Play(GameMove, frozen=True):
    #: In the order in which they resolve.
    cards: Cards
    #: The soldier that a Jack takes.
    target: Piece | None = None

    def phrase(self) -> MovePhrase:
        return MovePhrase("play", self.cards, self.target)


class NameChallenge(GameMove, frozen=True):
    title: str

    def phrase(self) -> MovePhrase:
        return MovePhrase("name", (quote(self.title),))


def first_members(state: State) -> list[Player]:
    """Return the first member of each team, who holds the team's zones."""
    return state.seats[: state.seats[-1].team + 1]


def field_of(state: State, team: int) -> list[Piece]:
    return state.seats[team].zones["field"].pieces


def controller_of(state: State, member: Player) -> Player:
    """Return the player who controls this first member's field, or else that member."""
    controller = member.values["controller"]
    return member if controller is None else state.seats[controller]


def team_name(state: State, team: int) -> str:
    return " & ".join([player.name for player in state.seats if player.team == team])
