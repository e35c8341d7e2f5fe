"""Finds the tables that a player is called to. Every open page asks, so this is kept cheap."""

from dataclasses import dataclass

from django.db.models import Q, QuerySet
from django.utils.crypto import salted_hmac

from hall.prepared import prepared
from matches.models import Match, Seat
from realms.models import Ticket


@dataclass(frozen=True)
class Calls:
    player_id: int
    #: The dealt matches against people in which the player is expected.
    match_ids: list[int]
    #: The player is in a queue or at an invitation, so a call may come at any moment.
    is_waiting: bool

    @property
    def version(self) -> str:
        """It cannot be guessed, so nobody can poll with it to learn who is in a queue."""
        return salted_hmac("calls", repr(self), algorithm="sha256").hexdigest()[:16]


def calls_for(player_id: int) -> Calls:
    seats = _expected_seats(player_id)
    playing = (match_id for match_id, position, out in seats if position not in (out or ()))
    return Calls(player_id, sorted(playing), bool(_tickets(player_id)))


def calls_version(player_id: int = 0) -> str:
    return calls_for(player_id).version


@prepared
def _expected_seats(player_id: int) -> QuerySet[Seat, tuple[int, int, list[int] | None]]:
    # An event's match has no clock until someone opens it.
    running = Q(match__clock__due_at__isnull=False) | Q(match__clock=None, match__result=None)
    dealt = Q(match__mode=Match.Mode.DEALT, match__uploaded=False, match__clock__bot_position=None)
    seats = Seat.objects.filter(dealt, running, player=player_id).order_by()
    return seats.values_list("match", "position", "match__clock__out")


@prepared
def _tickets(player_id: int) -> QuerySet[Ticket, int]:
    return Ticket.objects.filter(player=player_id).values_list("pk", flat=True)
