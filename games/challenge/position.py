"""Mythic Challenge's names for the parts of a position, and its moves.

A player without a partner is a team of one. Team n's `field`, `pile` and `sour` pile are zones of
seat n, its first member.

The game's values:

- `turn`, `active`, and `drawn`: the id of the card that the active seat has just drawn;
- `opener` and `title`: who opened this challenge, and what they named it;
- `imps`, `safe`, `dormant`, `queens` and `kings`: the special cards at work (see `law.py`).

A seat has its team's `points`, `field` (the score), `suit` (as a bit), `controller` and `out`, and
what a judge has added as `extra_points` and `extra_field`. A card in a field may be `down`, and a
Fairy `dormant`.
"""

from typing import Final, TypeAlias

from games.challenge.cards import ChallengeCard
from games.core import pieces, state
from games.core.moves import Move, Phrase
from games.core.notation import quote

State: TypeAlias = state.State[ChallengeCard]
Player: TypeAlias = pieces.Seat[ChallengeCard]
Piece: TypeAlias = pieces.Piece[ChallengeCard]
Run: TypeAlias = tuple[ChallengeCard, ...]

HAND = 10
NO_CONTROLLER: Final = -1


class Play(Move, frozen=True, gc=False):
    #: In the order in which they resolve.
    cards: Run
    #: The soldier that a Jack takes.
    target: Piece | None = None

    def phrase(self) -> Phrase:
        return Phrase("play", self.cards, self.target)


class Name(Move, frozen=True, gc=False):
    title: str

    def phrase(self) -> Phrase:
        return Phrase("name", (quote(self.title),))


def captains(state: State) -> list[Player]:
    """The first member of each team, who keeps its zones."""
    return state.seats[: state.seats[-1].team + 1]


def field_of(state: State, team: int) -> list[Piece]:
    return state.seats[team].zones["field"].pieces
