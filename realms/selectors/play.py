"""Who is playing or waiting, and on what terms."""

from datetime import datetime, timedelta

from django.db.models import Min, Q, QuerySet
from django.http import Http404
from django.utils import timezone

from accounts.models import Player
from games.core.game import AnyGame
from games.core.realms import Realm
from matches.models import Result
from realms.models import Invitation, MatchClock, OnlineMatch, OnlineSeat, RealmSettings, Ticket

#: A ticket in a queue lapses when its player has not asked after it for this long. A browser lets
#: a tab in the background ask once a minute.
TICKET_LIFETIME = timedelta(seconds=75)
INVITATION_LIFETIME = timedelta(days=1)


def get_realm_settings(game: AnyGame, realm: Realm) -> RealmSettings:
    """The hall's, or else the published ones, unsaved."""
    stored = RealmSettings.objects.filter(game=game.key, realm=realm.key).first()
    return stored or RealmSettings(game=game.key, realm=realm.key, least_level=realm.least_level)


def unfinished_seats(player: Player) -> QuerySet[OnlineSeat]:
    """The newest first."""
    online_seats = OnlineSeat.objects.filter(seat__player=player).select_related(
        "seat", "bout__match"
    )
    return online_seats.exclude(bout__match__result__status=Result.Status.CONFIRMED).order_by("-pk")


def current_online_match(player: Player) -> OnlineMatch | None:
    """The game against people that the player is in, and has not conceded."""
    for online_seat in unfinished_seats(player).exclude(bout__kind=OnlineMatch.Kind.BOT):
        if online_seat.seat.position not in MatchClock.objects.get(pk=online_seat.bout_id).out:
            return online_seat.bout
    return None


def queued_tickets() -> QuerySet[Ticket]:
    """The tickets that may be paired."""
    since = timezone.now() - TICKET_LIFETIME
    return Ticket.objects.filter(invitation=None, trouble="", seen_at__gt=since)


def get_invitation(secret: str) -> Invitation:
    fresh = Q(created_at__gt=timezone.now() - INVITATION_LIFETIME)
    found = Invitation.objects.filter(fresh, secret=secret) if secret.isprintable() else None
    if found is None or (invitation := found.select_related("host").first()) is None:
        raise Http404("This invitation was withdrawn, or is over a day old. Ask for a new one.")
    return invitation


def overdue_since() -> datetime | None:
    """Since when a clock that has run out has waited for the worker."""
    overdue = MatchClock.objects.filter(due_at__lt=timezone.now())
    since: datetime | None = overdue.aggregate(oldest=Min("due_at"))["oldest"]
    return since
