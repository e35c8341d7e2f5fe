"""Passes, with which guests act for their entries in one event. See `tournaments.pass_routes`."""

from operator import attrgetter

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.urls import reverse

from accounts import hooks
from accounts.actors import Actor
from accounts.models import Player, SecretLink
from accounts.sentences import listed, sentence
from accounts.services.guests import GuestLink
from accounts.services.links import new_link
from hall.last_steps import atomic_with_last_steps
from tournaments.access import require_organiser
from tournaments.models import Event
from tournaments.services.changes import lock_event, log_change
from tournaments.services.versions import NOBODY


@atomic_with_last_steps()
def issue_passes(
    event_id: int, *, by: Actor, entry: int | None = None, replace: bool = False
) -> list[GuestLink]:
    """Make a pass for each guest, or for each guest of one entry.

    Earlier passes go on working, so that printing again signs nobody out, unless `replace` is set.
    """
    event = lock_event(event_id)
    require_organiser(by, event, "make passes")
    event.ensure_unfinished()
    members = event.members.all()
    if entry is not None:
        if entry not in event.entries.values_list("pk", flat=True):
            raise ValidationError({"entry": "This event has no such entry."})
        members = members.filter(entry=entry)
    players = sorted((member.player for member in members), key=attrgetter("key"))
    guests = [each for each in players if each.is_guest and not (each.banned or each.erased_at)]
    if replace:
        passes_of(event).filter(player__in=guests).delete()
        for guest in guests:
            hooks.access_ended(guest, by)
    if guests:
        text = sentence("{} passes for {}.", "Replaced the" if replace else "Made", listed(guests))
        log_change(event, "pass", text, by=by, to=NOBODY)
    return [_new_pass(event, guest) for guest in guests]


def passes_of(event: Event) -> QuerySet[SecretLink]:
    return SecretLink.objects.filter(kind=SecretLink.Kind.PASS, event_id=event.pk)


def _new_pass(event: Event, guest: Player) -> GuestLink:
    secret = new_link(SecretLink.Kind.PASS, guest, event_id=event.pk)
    return GuestLink(guest, secret, leads_to=reverse("tournaments:me", args=[event.pk]))
