"""Makes and ends the links that show hands to casters."""

from datetime import timedelta
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.db.models import Q
from django.urls import reverse

from accounts.actors import Actor
from accounts.models import Player
from accounts.secrets import digest, new_secret
from broadcast.models import LINK_LIFETIME, USUAL_DELAY, Broadcast, CasterLink
from broadcast.selectors.links import links_of
from broadcast.services.features import STREAM
from hall import steady
from hall.errors import Conflict
from hall.last_steps import atomic_with_last_steps
from matches.services.seating import lock_matches
from tournaments.access import require_list_reader, require_staff
from tournaments.models import Event, Pairing
from tournaments.selectors.rounds import open_tables
from tournaments.services.changes import lock_event, log_change
from tournaments.services.versions import NOBODY

MAX_LINKS = 20
#: How long a link outlasts the last thing that it has to show.
TIME_TO_WRAP_UP = timedelta(minutes=15)


class NewLink(NamedTuple):
    link: CasterLink
    #: It holds the secret, which is not stored.
    path: str


@atomic_with_last_steps()
def make_link(
    event_id: int, *, by: Actor, table: int | None = None, delay_minutes: int = USUAL_DELAY
) -> NewLink:
    """Make a link to the pairing with the id `table`, or else one that follows the feature."""
    event = lock_event(event_id)
    require_list_reader(by, event, "give casters a link")
    event.ensure_unfinished()
    if not event.online:
        raise ValidationError("This event is played with real cards, so the hall knows no hands.")
    # Players are told while they play. Nobody would tell them of a match that is over.
    if table is not None and not open_tables(event).filter(pk=table).exists():
        raise ValidationError({"table": "Choose a table of this event that is still playing."})
    working, secret = [link.pk for link in links_of(event)], new_secret()
    CasterLink.objects.filter(event=event).exclude(pk__in=working).delete()
    if len(working) >= MAX_LINKS:
        raise ValidationError(f"An event has at most {MAX_LINKS} links. End one first.")
    link = CasterLink(
        event=event,
        pairing_id=table,
        digest=digest(secret),
        delay_minutes=delay_minutes,
        made_by=by.player,
        expires_at=steady.now() + LINK_LIFETIME,
    )
    link.clean_fields(exclude=["pairing", "made_by"])
    link.save()
    Broadcast.objects.get_or_create(event=event)
    _tell_players(link)
    text = f"Gave casters {link}. It shows the hands after {delay_minutes} min."
    log_change(event, STREAM, text, by=by, to=NOBODY)
    return NewLink(link, reverse("broadcast:cast", args=[secret]))


@atomic_with_last_steps()
def end_link(event_id: int, link_id: int, *, by: Actor) -> None:
    event = lock_event(event_id)
    require_staff(by, event, "end a casters' link")
    if (link := CasterLink.objects.filter(event=event, pk=link_id).first()) is None:
        raise Conflict("That link has already ended.")
    _tell_players(link)
    log_change(event, STREAM, f"Ended the casters' {link}.", by=by, to=NOBODY)
    link.delete()


def _tell_players(link: CasterLink) -> None:
    shown = Q(pk=link.pairing_id) if link.pairing_id else Q(featured=True)
    tables = Pairing.objects.filter(shown, round__event=link.event_id).exclude(match=None)
    for match in lock_matches(list(tables.values_list("match", flat=True))):
        match.touch()


def end_links_soon(event: Event) -> None:
    """Leave a finished event's casters the time to see its end."""
    if event.online:
        for link in CasterLink.objects.filter(event=event):
            link.expires_at = min(link.expires_at, steady.now() + link.delay + TIME_TO_WRAP_UP)
            link.save(update_fields=["expires_at"])


def end_links_of(player: Player, _: object) -> None:
    CasterLink.objects.filter(made_by=player).delete()


def end_links_of_duplicate(kept: Player, duplicate: Player) -> None:
    end_links_of(duplicate, kept)
