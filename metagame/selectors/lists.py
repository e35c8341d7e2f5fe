"""Events' public lists, with how they did."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import QuerySet
from django.http import Http404
from django.urls import reverse

from metagame.models import Archetype, Play, Variant
from metagame.selectors.scope import Scope
from tournaments.models import Event, Member, Place, Registration


@dataclass(frozen=True)
class PublicList:
    registration: Registration
    member: Member
    event: Event
    place: Place
    variant: Variant

    @property
    def name(self) -> str:
        return self.registration.name

    @property
    def url(self) -> str:
        return reverse("metagame:list", args=[self.registration.pk])


def winning_plays(scope: Scope, archetype: Archetype | None = None) -> QuerySet[Play, int]:
    """Return ids for `public_lists`: the latest event first, and then by place."""
    plays = Play.objects.filter(tally__in=scope.tallies, winning=True)
    plays = plays.filter(variant__archetype=archetype) if archetype else plays
    order = "-tally__event__starts_at", "-tally_id", "member__entry__place__place", "pk"
    return plays.order_by(*order).values_list("pk", flat=True)


def public_lists(play_ids: Iterable[int]) -> list[PublicList]:
    ids = list(play_ids)
    plays = Play.objects.select_related(
        "registration__version",
        *("member__player", "member__event", "member__entry__place", "variant__archetype"),
    ).in_bulk(ids)
    return [
        PublicList(deck, play.member, play.member.event, play.member.entry.place, play.variant)
        for pk in ids
        if (play := plays.get(pk)) and (deck := play.registration)
    ]


def get_public_list(registration_id: int) -> PublicList:
    plays = Play.objects.filter(registration=registration_id).order_by("pk")
    if not (found := public_lists(plays.values_list("pk", flat=True)[:1])):
        raise Http404("There is no such list, or it is not public.")
    return found[0]
