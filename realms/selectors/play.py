"""Reads who is playing or waiting, and the realms' settings."""

from datetime import datetime, timedelta

from django.db.models import Min, Q, QuerySet
from django.http import Http404

from accounts.models import Player
from games.core.game import AnyGame
from games.core.realms import Realm
from hall import steady
from hall.prepared import prepared
from matches.models import Move, Result, Seat
from realms.models import Invitation, MatchClock, OnlineMatch, OnlineSeat, RealmSettings, Ticket

#: A queue ticket expires after this long without a poll. A background tab polls once a minute.
TICKET_LIFETIME = timedelta(seconds=75)
INVITATION_LIFETIME = timedelta(days=1)


def realm_settings(game: AnyGame, realm: Realm) -> RealmSettings:
    """Return the hall's settings for a realm, or else unsaved defaults."""
    stored = RealmSettings.objects.filter(game=game.key, realm=realm.key).first()
    return stored or RealmSettings(game=game.key, realm=realm.key, least_level=realm.least_level)


def unfinished_seats(player: Player) -> QuerySet[OnlineSeat]:
    """Return the player's seats in online matches with no confirmed result, newest first."""
    seats = OnlineSeat.objects.filter(seat__player=player).select_related("seat", "bout__match")
    return seats.exclude(bout__match__result__status=Result.Status.CONFIRMED).order_by("-pk")


def current_match(player: Player, *, besides: int | None = None) -> OnlineMatch | None:
    """Return the match against people that the player is in and has not conceded."""
    seats = unfinished_seats(player).exclude(bout__kind=OnlineMatch.Kind.BOT)
    for online_seat in seats.exclude(bout=besides):
        clock = MatchClock.objects.get(pk=online_seat.bout_id)
        if online_seat.bout.match.best_of > 1 and not online_seat.bout.match.results.exists():
            return online_seat.bout
        # A game whose result was withdrawn waits for a judge, and its players cannot leave it.
        if online_seat.seat.position not in clock.out and not clock.stretch.endswith("over"):
            return online_seat.bout
    return None


def has_come(seat: Seat) -> bool:
    """Return whether the player has opened the table, or has moved through the API."""
    moves = Move.objects.filter(game__match=seat.match_id, entered_by=seat.player_id)
    return seat.present or moves.exists()


def queued_tickets() -> QuerySet[Ticket]:
    """Return the queue tickets that can be paired now."""
    since = steady.now() - TICKET_LIFETIME
    return Ticket.objects.filter(invitation=None, trouble="", seen_at__gt=since)


def open_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(match=None, created_at__gt=steady.now() - INVITATION_LIFETIME)


def get_invitation(secret: str) -> Invitation:
    fresh = Q(created_at__gt=steady.now() - INVITATION_LIFETIME)
    found = Invitation.objects.filter(fresh, secret=secret) if secret.isprintable() else None
    if found is None or (invitation := found.select_related("host").first()) is None:
        raise Http404("This invitation was withdrawn, or is over a day old. Ask for a new one.")
    return invitation


def overdue_since() -> datetime | None:
    """Return the earliest deadline that has passed and that the worker has not handled."""
    overdue = MatchClock.objects.filter(due_at__lt=steady.now(), paused_at=None)
    since: datetime | None = overdue.aggregate(oldest=Min("due_at"))["oldest"]
    return since


def find_clock(match_id: int) -> MatchClock | None:
    return _clock.first(match_id)


@prepared
def _clock(match_id: int) -> QuerySet[MatchClock]:
    return MatchClock.objects.filter(pk=match_id)
