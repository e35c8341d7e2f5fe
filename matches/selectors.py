"""Queries for matches."""

from datetime import datetime

from django.db.models import Exists, Max, OuterRef, QuerySet
from django.shortcuts import get_object_or_404

from accounts.models import Player
from hall.polling import select_numbers
from matches import hooks
from matches.models import Match, MatchGame, Seat


def all_matches() -> QuerySet[Match]:
    """Return matches, the newest first, with the rows that a list of them needs."""
    found = Match.objects.select_related("result").prefetch_related("seats")
    return found.annotate(recorded=_has_moves()).order_by("-id")


def listed_matches() -> QuerySet[Match]:
    """Leave out the guided games, which are all alike."""
    return all_matches().filter(guided=False)


def recorded_matches() -> QuerySet[Match]:
    return listed_matches().filter(_has_moves())


def unfinished_matches(player: Player) -> QuerySet[Match]:
    return listed_matches().filter(seats__player=player).exclude(result__status="confirmed")


def recent_opponents(player: Player, most: int = 4) -> list[Player]:
    met = Player.objects.filter(seats__match__seats__player=player, seats__match__guided=False)
    met = met.exclude(pk=player.pk)
    return list(met.annotate(last=Max("seats__match")).order_by("-last")[:most])


def have_met(one: Player, other: Player) -> bool:
    return Match.objects.filter(seats__player=one).filter(seats__player=other).exists()


def online_opponents(player: Player) -> set[int]:
    """Return the ids of all who sit with the player in a dealt match that has no result yet."""
    playing = Match.objects.filter(seats__player=player, mode=Match.Mode.DEALT, result=None)
    return set(Seat.objects.filter(match__in=playing).values_list("player", flat=True))


def get_match(pk: int) -> Match:
    """Return a match with its seats and result, or raise Http404."""
    found = Match.objects.select_related("result").prefetch_related("seats")
    return get_object_or_404(found, pk=pk)


def match_version(pk: int) -> int | None:
    row = select_numbers("SELECT version FROM matches_match WHERE id = %s", pk)
    return row[0] if row else None


def _has_moves() -> Exists:
    return Exists(MatchGame.objects.filter(match=OuterRef("pk"), last_number__gt=0))


def paused_since(match: Match) -> datetime | None:
    """Return the steady time at which the match's clocks were paused, if they are."""
    return next(filter(None, hooks.paused_since(match)), None) if match.event_url else None
