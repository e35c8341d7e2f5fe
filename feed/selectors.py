"""Reads the feed, and what each webhook is still to be sent."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import OuterRef, Q, QuerySet, Subquery

from accounts.actors import Actor
from accounts.permissions import Permission
from feed.models import Change, Feed, Webhook
from hall import steady
from matches.scores import Score
from tournaments.models import Event, Member

Kind = Change.Kind
DISCORD_KINDS = (
    *(Kind.ROUND_PUBLISHED, Kind.ROUND_CHANGED, Kind.ROUND_TAKEN_BACK),
    *(*Change.RESULTS, Kind.EVENT_FINISHED),
)
#: A result waits this long for others, to share their message in Discord.
RESULTS_GATHER = timedelta(seconds=20)


@dataclass(frozen=True)
class NamedEntry:
    id: int
    #: None once the entry has been removed.
    name: str | None


@dataclass(frozen=True)
class NamedChange:
    """A change, with the names that its event and its entries have now."""

    id: int
    kind: str
    at: datetime
    event: int
    #: None once the event has been deleted.
    event_name: str | None
    round: int | None
    table: int | None
    match: int | None
    entries: list[NamedEntry]
    result: Score | None
    #: An announcement's text, for as long as it is up.
    text: str | None


def latest_id() -> int:
    return Change.objects.values_list("pk", flat=True).last() or 0


def last_forgotten_id() -> int:
    return Feed.objects.values_list("forgotten", flat=True).first() or 0


def changes_after(
    after: int, event_id: int | None = None, kinds: Sequence[str] = ()
) -> QuerySet[Change]:
    changes = Change.objects.filter(pk__gt=after)
    if event_id:
        changes = changes.filter(event_id=event_id)
    return changes.filter(kind__in=kinds) if kinds else changes


def with_names(changes: Sequence[Change]) -> list[NamedChange]:
    events = Event.objects.filter(pk__in={change.event_id for change in changes})
    event_names = dict(events.values_list("pk", "name"))
    members = Member.objects.filter(entry__in={pk for change in changes for pk in change.entries})
    names: dict[int, str] = {}
    for entry, name in members.values_list("entry", "player__name"):
        names[entry] = f"{names[entry]} & {name}" if entry in names else name
    texts = _announcements([each for each in changes if each.kind == Kind.ANNOUNCEMENT_MADE])
    return [
        NamedChange(
            id=change.pk,
            kind=change.kind,
            at=change.at,
            event=change.event_id,
            event_name=event_names.get(change.event_id),
            round=change.round,
            table=change.table,
            match=change.match_id,
            entries=[NamedEntry(pk, names.get(pk)) for pk in change.entries],
            result=change.score and Score(**change.score | {"wins": tuple(change.score["wins"])}),
            text=texts.get(change.pk),
        )
        for change in changes
    ]


def _announcements(changes: Sequence[Change]) -> dict[int, str]:
    """Return the texts that are up, by the id of their change."""
    events = Event.objects.filter(pk__in={change.event_id for change in changes})
    made = Change.objects.filter(event_id=OuterRef("pk"), kind=Kind.ANNOUNCEMENT_MADE)
    last = Subquery(made.order_by("-pk").values("pk")[:1])
    return dict(events.exclude(announcement="").values_list(last, "announcement"))


def waiting_for(webhook: Webhook) -> QuerySet[Change]:
    kinds = webhook.kinds or (DISCORD_KINDS if webhook.is_discord else ())
    return changes_after(webhook.cursor, webhook.event_id, kinds)


def free_webhooks() -> QuerySet[Webhook]:
    """Return the webhooks that are not paused, not resting after a failure, and not being sent."""
    now = steady.now()
    return Webhook.objects.filter(
        Q(retry_at=None) | Q(retry_at__lte=now) | Q(test_asked_at__isnull=False),
        Q(held_until=None) | Q(held_until__lte=now),
        paused=False,
    )


def has_news(webhook: Webhook) -> bool:
    waiting = waiting_for(webhook)
    if webhook.is_discord:
        waiting = waiting.exclude(kind__in=Change.RESULTS, at__gt=steady.now() - RESULTS_GATHER)
    return webhook.test_asked_at is not None or waiting.exists()


def webhooks_for(actor: Actor) -> QuerySet[Webhook]:
    actor.require(Permission.MANAGE_WEBHOOKS, "see the webhooks")
    return Webhook.objects.all()
