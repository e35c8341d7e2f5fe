"""Decides where each seat sits on the board, and whose hands lie in rows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from cards.pictures import pictures
from files.names import normalize_name
from games.core.cards import CardData
from games.core.game import AnyGame
from games.core.views import SeatView, View

#: The seats that share one area of the board. The first has its zones.
Side = list[SeatView[Any]]


@dataclass(frozen=True)
class Half:
    #: "far" or "near".
    name: str
    sides: list[Side]
    #: The seat whose hand lies in a row along this edge. Other hands are piles.
    holder: SeatView[Any] | None


@dataclass(frozen=True)
class Board:
    game: AnyGame
    view: View[Any]
    #: The seat at the bottom.
    near: int
    #: Taps enter moves.
    live: bool
    #: Pieces have ids. A page with several boards must do without.
    ids: bool
    #: The key of each seat's card back, or a blank.
    backs: Sequence[str]

    @cached_property
    def halves(self) -> tuple[Half, Half]:
        seats = self.view.seats
        own, order = seats[self.near], [*seats[self.near + 1 :], *seats[: self.near + 1]]
        sides = [[seat] for seat in order]
        if self.game.looks.teams_share_a_side:
            teams = dict.fromkeys(seat.team for seat in order)
            sides = [[seat for seat in seats if seat.team == team] for team in teams]
        far = [side for side in sides if side[0].team != own.team]
        near = [side for side in sides if side[0].team == own.team]
        return (
            Half("far", far, self._if_in_row(far[0][0]) if len(seats) == 2 else None),
            Half("near", near, self._if_in_row(own)),
        )

    @cached_property
    def turn(self) -> list[SeatView[Any]]:
        return self.game.looks.whose_turn(self.view)

    @cached_property
    def turn_ids(self) -> set[int]:
        return {seat.id for seat in self.turn}

    @cached_property
    def turn_half(self) -> str:
        """Return the half whose turn it is, or nothing if it is both or neither."""
        near = self.view.seats[self.near].team
        halves = {"near" if seat.team == near else "far" for seat in self.turn}
        return halves.pop() if len(halves) == 1 else ""

    @property
    def near_is_you(self) -> bool:
        """Return whether one player reads this board. A physical table's may serve several."""
        return self.live and self.view.dealt

    @property
    def turn_words(self) -> str:
        if len(self.turn) != 1:
            return "Getting ready" if self.turn else "Game over"
        if self.near_is_you and self.turn[0].id == self.near:
            return "Your turn"
        return f"{self.turn[0].name}’s turn"

    def picture_of(self, card: CardData) -> str:
        """Return the address of the card's uploaded picture, if it has one."""
        return self._pictures.get(normalize_name(card.name), "") if self._pictures else ""

    @cached_property
    def _pictures(self) -> Mapping[str, str]:
        return pictures(self.game)

    @property
    def shows_samples(self) -> bool:
        view = self.view
        zones = [*view.zones.values(), *(z for seat in view.seats for z in seat.zones.values())]
        return any(piece.card and piece.card.sample for zone in zones for piece in zone.pieces)

    def _if_in_row(self, seat: SeatView[Any]) -> SeatView[Any] | None:
        hand = seat.zones.get("hand")
        shown = hand and (
            self.game.looks.hands_always_in_rows or (self.view.dealt and hand.visible)
        )
        return seat if shown else None
