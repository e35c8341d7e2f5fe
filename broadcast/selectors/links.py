"""Finds the casters' links that work, and tells players whose hands they show."""

from collections.abc import Mapping
from datetime import datetime

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import Http404

from accounts.actors import SYSTEM, Actor
from accounts.models import Player
from accounts.secrets import digest
from broadcast.models import CasterLink
from hall import steady
from hall.prepared import prepared
from matches.hooks import Banner
from matches.models import Match
from tournaments.access import reads_hidden_lists
from tournaments.models import Event, Pairing


def links_of(event: Event) -> list[CasterLink]:
    links = CasterLink.objects.filter(event=event, expires_at__gt=steady.now())
    return list(filter(_is_vouched_for, links.select_related("event", "pairing__round", "made_by")))


def find_link(secret: str) -> CasterLink | None:
    """Return a link that has not run out. It may yet be refused by `get_link`."""
    return _link.first(digest(secret), steady.now())


@prepared
def _link(hashed: str, now: datetime) -> QuerySet[CasterLink]:
    return CasterLink.objects.filter(digest=hashed, expires_at__gt=now)


def get_link(secret: str) -> CasterLink:
    if (link := find_link(secret)) and _is_vouched_for(link):
        return link
    raise Http404("This link has ended. Ask the event's staff for a new one.")


def _is_vouched_for(link: CasterLink) -> bool:
    """Return whether its maker still judges the event, and has not entered the event since."""
    return reads_hidden_lists(Actor.of(link.made_by) if link.made_by else SYSTEM, link.event)


def table_banner(actor: Actor, match: Match) -> Banner | None:
    """Tell the table that casters see its hands, and how soon."""
    if match.mode != Match.Mode.DEALT or not match.event_url:
        return None
    if (minutes := _least_delay.first(match.pk, steady.now())) is None:
        return None
    return Banner("broadcast/_banner.html", "css/broadcast.css", {"minutes": minutes})


@prepared
def _least_delay(match_id: int, now: datetime) -> QuerySet[CasterLink, int]:
    table = Pairing.objects.filter(match=match_id)
    is_featured = Exists(table.filter(featured=True, round__event=OuterRef("event")))
    links = CasterLink.objects.filter(event__in=table.values("round__event"), expires_at__gt=now)
    showing = links.filter(Q(pairing__match=match_id) | Q(is_featured, pairing=None))
    return showing.order_by("delay_minutes").values_list("delay_minutes", flat=True)[:1]


def export_links(player: Player) -> Mapping[str, object]:
    rows = CasterLink.objects.filter(made_by=player).values("event", "delay_minutes", "expires_at")
    return {"caster_links": steady.rows_to_wall(rows, "expires_at")}
