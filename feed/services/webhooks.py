"""Adds, pauses, tests and removes webhooks."""

import re
from collections.abc import Sequence
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts import audit
from accounts.actors import Actor
from accounts.permissions import Permission
from feed.models import MAX_LABEL_LENGTH, MAX_URL_LENGTH, Change, Webhook
from feed.selectors import DISCORD_KINDS, latest_id
from feed.tasks import deliver
from files.names import clean_text
from hall.background import enqueue
from tournaments.models import Event

#: Each has a thread of its own while it is sent to.
MAX_WEBHOOKS = 20
_ADDRESS = re.compile(
    r"https?://([\w.~%!$&'()*+,;=:-]+@)?([\w.-]+|\[[\da-f:.]+\])(:\d+)?([/?#][!-~]*)?",
    re.ASCII | re.IGNORECASE,
)
_DISCORD_HOST = re.compile(r"(.+\.)?discord(app)?\.com")
_NOT_FAILING: dict[str, Any] = {"failing_since": None, "failures": 0, "problem": ""}


@transaction.atomic
def add_webhook(
    url: str,
    *,
    by: Actor,
    style: str = "",
    label: str = "",
    event: Event | None = None,
    kinds: Sequence[str] = (),
) -> Webhook:
    """Add a receiver of the changes from now on. An address at Discord needs no `style`."""
    by.require(Permission.MANAGE_WEBHOOKS, "add a webhook")
    url, label = url.strip(), clean_text(label)
    style = _style_for(url, style)
    if len(label) > MAX_LABEL_LENGTH:
        raise ValidationError({"label": f"A label has at most {MAX_LABEL_LENGTH} characters."})
    offered = DISCORD_KINDS if style == Webhook.Style.DISCORD else Change.Kind.values
    if not set(kinds) <= set(offered):
        raise ValidationError({"kinds": f"This webhook can be told only of {', '.join(offered)}."})
    if Webhook.objects.count() >= MAX_WEBHOOKS:
        raise ValidationError(f"The hall has {MAX_WEBHOOKS} webhooks, the limit. Remove one first.")
    if Webhook.objects.filter(url=url, event_id=event.pk if event else None).exists():
        raise ValidationError({"url": "The hall sends to this address already."})
    webhook = Webhook.objects.create(
        url=url,
        style=style,
        label=label,
        event_id=event.pk if event else None,
        kinds=sorted(set(kinds)),
        cursor=latest_id(),
    )
    _log(webhook, "Added", by)
    return webhook


@transaction.atomic
def pause_webhook(webhook_id: int, *, by: Actor, paused: bool = True) -> Webhook:
    """Pause or resume. What happens in between waits for it."""
    webhook = _change(webhook_id, by, paused=paused, retry_at=None, **_NOT_FAILING)
    _log(webhook, "Paused" if paused else "Resumed", by)
    return webhook


@transaction.atomic
def send_test(webhook_id: int, *, by: Actor) -> Webhook:
    """Have a test sent at once, even during the wait after a failure."""
    webhook = _change(webhook_id, by, test_asked_at=timezone.now())
    if webhook.paused:
        raise ValidationError("This webhook is paused. Resume it first.")
    return webhook


@transaction.atomic
def skip_waiting(webhook_id: int, *, by: Actor) -> Webhook:
    """Give up on what has not been sent, as when the receiver keeps refusing one message."""
    webhook = _change(webhook_id, by, cursor=latest_id(), part=0, retry_at=None)
    _log(webhook, "Skipped what was waiting for", by)
    return webhook


@transaction.atomic
def remove_webhook(webhook_id: int, *, by: Actor) -> None:
    webhook = _find(webhook_id, by).get()
    _log(webhook, "Removed", by)
    webhook.delete()


def pause_restored_webhooks() -> None:
    """Keep a trial restore from posting in the real hall's channels."""
    Webhook.objects.filter(paused=False).update(
        paused=True,
        held_until=None,
        failing_since=timezone.now(),
        problem="The hall was restored from a backup. Resume it, unless this hall is only a copy.",
    )


def _find(webhook_id: int, by: Actor) -> QuerySet[Webhook]:
    by.require(Permission.MANAGE_WEBHOOKS, "change a webhook")
    return Webhook.objects.filter(pk=webhook_id)


def _change(webhook_id: int, by: Actor, **values: Any) -> Webhook:
    (found := _find(webhook_id, by)).update(**values)
    enqueue(deliver)
    return found.get()


def _log(webhook: Webhook, did: str, by: Actor) -> None:
    audit.record(webhook, "webhook", f"{did} webhook {webhook.pk}, at {webhook.host}.", by=by)


def _style_for(url: str, chosen: str) -> str:
    """Check the address, and return the style in which to send to it."""
    if not _is_web_address(url):
        raise ValidationError({"url": "Give a whole address, such as https://bot.example/hall."})
    parts = urlsplit(url)
    if not _DISCORD_HOST.fullmatch(parts.hostname or ""):
        return chosen or Webhook.Style.STANDARD
    if not re.fullmatch(r"/api/(v\d+/)?webhooks/\d+/[\w-]+/?", parts.path):
        problem = (
            "This address at Discord is not a webhook's. In the channel's settings, choose "
            "Integrations, Webhooks, and then Copy Webhook URL."
        )
        raise ValidationError({"url": problem})
    return Webhook.Style.DISCORD


def _is_web_address(url: str) -> bool:
    if len(url) > MAX_URL_LENGTH or not _ADDRESS.fullmatch(url):
        return False
    try:
        return urlsplit(url).port != 0
    except ValueError:
        return False
