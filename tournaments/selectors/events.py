from collections.abc import Collection

from django.db.models import Count, Exists, Func, OuterRef, Prefetch, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from accounts.actors import Actor
from accounts.hooks import LastEvent
from accounts.models import AuditEntry, Player
from files.names import normalize_name
from hall.prepared import prepared
from tournaments.access import require_judge
from tournaments.models import Entry, Event, LogSubject, Member, Registration


def events_with_size() -> QuerySet[Event]:
    """A subquery counts the entries, so only the events that are shown are counted."""
    entered = Entry.objects.filter(event=OuterRef("pk")).exclude(status=Entry.Status.WAITING)
    size = entered.order_by().values("event").annotate(size=Count("pk")).values("size")
    return Event.objects.annotate(size=Coalesce(Subquery(size), 0)).order_by("-starts_at", "-id")


def entries_of(event: Event) -> QuerySet[Entry]:
    return event.entries.prefetch_related("members")


def entries_named(event: Event, key: str) -> QuerySet[Entry]:
    """Return the entries whose names hold this normalized text, with a whole name first."""
    found = entries_of(event)
    # A team is written "Ana & Ben", and either order finds it.
    for part in key.split(" & ")[: event.team_size] if event.team_size > 1 else [key]:
        found = found.filter(
            pk__in=event.members.filter(player__key__contains=part).values("entry")
        )
    is_whole = Exists(Member.objects.filter(entry=OuterRef("pk"), player__key=key))
    return found.order_by(is_whole.desc(), "pk")


def event_of_match(match_id: int) -> int | None:
    return (
        Event.objects.filter(rounds__pairings__match=match_id).values_list("pk", flat=True).first()
    )


def entries_with_decks(event: Event) -> QuerySet[Entry]:
    decks = Prefetch("members__decks", Registration.objects.select_related("version__deck"))
    return entries_of(event).prefetch_related(decks)


def own_entry(actor: Actor, event: Event) -> Entry | None:
    return entries_of(event).filter(members__player=actor.player).first() if actor.player else None


def own_entry_id(actor: Actor, event: Event) -> int | None:
    return _entry_of.first(event.pk, actor.player.pk) if actor.player else None


@prepared
def _entry_of(event_id: int, player_id: int) -> QuerySet[Member, int]:
    return Member.objects.filter(event=event_id, player=player_id).values_list("entry", flat=True)


def last_events(player_ids: Collection[int], besides: int = 0) -> dict[int, LastEvent]:
    """Return the event that each of these players last entered, of those that have begun."""
    begun = Event.objects.filter(members__player=OuterRef("pk")).exclude(started_at=None)
    latest = Subquery(begun.exclude(pk=besides).order_by("-starts_at", "-pk").values("pk")[:1])
    players = Player.objects.annotate(event_id=latest).in_bulk(list(player_ids))
    events = Event.objects.in_bulk({player.event_id for player in players.values()} - {None})
    return {
        pk: LastEvent(event.name, event.starts_at)
        for pk, player in players.items()
        if (event := events.get(player.event_id))
    }


def log_lines(event: Event) -> QuerySet[AuditEntry]:
    return _lines(event.pk).select_related("player")


def _lines(event_id: int) -> QuerySet[AuditEntry]:
    subjects = LogSubject.objects.filter(event=event_id).values("subject")
    return AuditEntry.objects.filter(subject__in=subjects)


def last_change(event: Event) -> int:
    """Return the id of the log's last line. A write names it, to say what its author has seen."""
    return _last_line.first(event.pk) or 0


@prepared
def _last_line(event_id: int) -> QuerySet[AuditEntry, int | None]:
    # `aggregate` cannot be prepared, and `Max` here would group by row.
    return _lines(event_id).order_by().values_list(Func("pk", function="MAX"), flat=True)


def quote_lines(lines: QuerySet[AuditEntry], most: int = 3) -> str:
    """Return the latest lines of a log with their authors, or "" if there are none."""
    latest = list(lines.order_by("-pk")[: most + 1])
    quoted = [f"{line.text.strip()} ({line.player or 'the hall'})" for line in latest[:most]]
    more = " The log has more." if len(latest) > most else ""
    return "; ".join(reversed(quoted)) + f".{more}" if quoted else ""


def event_log(event: Event, words: str = "", *, by: Actor) -> QuerySet[AuditEntry]:
    """Return the audit log of the event and its matches, newest first."""
    require_judge(by, event, "read its log")
    entries = log_lines(event)
    key = normalize_name(words)
    return entries.filter(Q(text__folded_contains=key) | Q(player__key=key)) if key else entries
