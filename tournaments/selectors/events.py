"""Events, their versions and their logs."""

from django.db import connection
from django.db.models import Count, Q, QuerySet

from accounts.actors import Actor
from accounts.models import AuditEntry
from files.names import tidy
from tournaments.access import require_staff
from tournaments.models import Change, Entry, Event


def with_sizes() -> QuerySet[Event]:
    entered = Count("entries", filter=~Q(entries__status=Entry.Status.WAITING))
    return Event.objects.annotate(size=entered).order_by("-starts_at", "-id")


def entries_of(event: Event) -> QuerySet[Entry]:
    return event.entries.prefetch_related("members__player")


def entries_with_decks(event: Event) -> QuerySet[Entry]:
    return entries_of(event).prefetch_related("members__decks__version__deck")


def own_entry(actor: Actor, event: Event) -> Entry | None:
    return entries_of(event).filter(members__player=actor.player).first() if actor.player else None


def version_of(event_id: int) -> int:
    """Rises with every change to the event. It is 0 only if there is no such event."""
    return Change.objects.filter(event_id=event_id).count()


def version_for(event_id: int, entry_id: int) -> int:
    """Rises with every change that this entry's own page shows."""
    # Every phone asks each second, and building this query would take longer than running it.
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT COUNT(*) FROM tournaments_change WHERE event_id = %s AND audience IN (%s, %s)",
            [event_id, Change.EVERYONE, entry_id],
        )
        return int(cursor.fetchone()[0])


def log_of(event: Event, words: str = "", *, by: Actor) -> QuerySet[AuditEntry]:
    """Who changed what, in the event and in its matches. The latest is first."""
    require_staff(by, event, "read its log")
    subjects = event.changes.values("subject")
    entries = AuditEntry.objects.filter(subject__in=subjects).select_related("player")
    words = tidy(words.replace("\0", ""))
    return entries.filter(Q(text__icontains=words) | Q(player__name__iexact=words))
