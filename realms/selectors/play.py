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
TICKET_LASTS = timedelta(seconds=75)
INVITATION_LASTS = timedelta(days=1)


def terms_of(game: AnyGame, realm: Realm) -> RealmSettings:
    """The hall's, or else the published ones, unsaved."""
    stored = RealmSettings.objects.filter(game=game.key, realm=realm.key).first()
    return stored or RealmSettings(game=game.key, realm=realm.key, least_level=realm.least_level)


def unfinished_parts(player: Player) -> QuerySet[OnlineSeat]:
    """The newest first."""
    parts = OnlineSeat.objects.filter(seat__player=player).select_related("seat", "bout__match")
    return parts.exclude(bout__match__result__status=Result.Status.CONFIRMED).order_by("-pk")


def live_bout(player: Player) -> OnlineMatch | None:
    """The game against people that the player is in, and has not conceded."""
    for part in unfinished_parts(player).exclude(bout__kind=OnlineMatch.Kind.BOT):
        if part.seat.position not in MatchClock.objects.get(pk=part.bout_id).out:
            return part.bout
    return None


def queued() -> QuerySet[Ticket]:
    """The tickets that may be paired."""
    since = timezone.now() - TICKET_LASTS
    return Ticket.objects.filter(invitation=None, trouble="", seen_at__gt=since)


def get_invitation(secret: str) -> Invitation:
    fresh = Q(created_at__gt=timezone.now() - INVITATION_LASTS)
    found = Invitation.objects.filter(fresh, secret=secret) if secret.isprintable() else None
    if found is None or (invitation := found.select_related("host").first()) is None:
        raise Http404("This invitation was withdrawn, or is over a day old. Ask for a new one.")
    return invitation


def oldest_overdue() -> datetime | None:
    """Since when a clock that has run out has waited for the worker."""
    overdue = MatchClock.objects.filter(due_at__lt=timezone.now())
    since: datetime | None = overdue.aggregate(oldest=Min("due_at"))["oldest"]
    return since
