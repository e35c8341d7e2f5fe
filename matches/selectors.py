"""Queries for matches."""

from collections.abc import Sequence
from datetime import datetime

from django.db.models import Exists, Max, OuterRef, QuerySet
from django.http import Http404

from accounts.models import Player
from hall.pairs import read_pairs
from hall.polling import PageIds
from hall.prepared import attach, prepared
from matches import hooks
from matches.models import Match, MatchGame, Seat


def all_matches() -> QuerySet[Match]:
    """Return matches, the newest first, with the rows that a list of them needs."""
    found = Match.objects.select_related("result").prefetch_related("seats")
    recorded = Exists(_games_with_moves().filter(match=OuterRef("pk")))
    return found.annotate(recorded=recorded).order_by("-id")


def listed_matches() -> QuerySet[Match]:
    """Leave out the guided games, which are all alike."""
    return all_matches().filter(guided=False)


def recorded_matches() -> QuerySet[Match]:
    return listed_matches().filter(pk__in=_games_with_moves().values("match"))


def latest_replays(most: int) -> QuerySet[Match]:
    """Return the last finished matches that were recorded, however few of the others were."""
    games = _games_with_moves().filter(match__guided=False, match__finished_at__isnull=False)
    latest = games.order_by("-match_id").values("match_id").distinct()[:most]
    return all_matches().filter(pk__in=latest)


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
    if match := _match.first(pk):
        return with_seats(match)
    raise Http404("There is no such match.")


def with_seats(match: Match) -> Match:
    attach([match], "seats", _seats(match.pk))
    return match


@prepared
def _match(pk: int) -> QuerySet[Match]:
    return Match.objects.select_related("result").filter(pk=pk)


@prepared
def _seats(match_id: int) -> QuerySet[Seat]:
    return Seat.objects.filter(match=match_id)


def match_version(pk: int) -> int | None:
    return _version.first(pk)


def match_versions(pages: Sequence[PageIds]) -> list[int | None]:
    matches = Match.objects.filter(pk__in={page["pk"] for page in pages})
    versions = read_pairs(matches, "pk", "version")
    return [versions.get(page["pk"]) for page in pages]


@prepared
def _version(pk: int) -> QuerySet[Match, int]:
    return Match.objects.filter(pk=pk).values_list("version", flat=True)


def _games_with_moves() -> QuerySet[MatchGame]:
    return MatchGame.objects.filter(last_number__gt=0)


def paused_since(match: Match) -> datetime | None:
    """Return the steady time at which the match's clocks were paused, if they are."""
    return next(filter(None, hooks.paused_since(match)), None) if match.event_url else None
