"""Sends a webhook what is waiting for it, a short turn at a time.

Each turn has a thread of its own, so a receiver that hangs holds up no worker and no other
receiver. No transaction is open during a request. The position is saved as the turn ends, so a
worker that is killed sends that turn's messages again, and loses none.
"""

import logging
import random
from dataclasses import dataclass
from datetime import timedelta
from threading import Lock, Thread
from typing import Any

from django.db import connection, transaction
from django.utils import timezone

from feed.models import Webhook
from feed.selectors import free_webhooks, has_news, waiting_for, with_names
from feed.sending import discord, standard
from feed.sending.messages import Position, Request
from feed.sending.transport import NotDelivered, post
from feed.tasks import deliver
from hall import steady, uptime
from hall.background import enqueue

logger = logging.getLogger(__name__)

#: A turn begins no request after this long, and reads this many changes at most.
TURN_SECONDS, TURN_CHANGES = 2, 200
#: Longer than a turn whose last request meets every timeout.
HOLD = timedelta(seconds=90)
#: The waits after failures in a row. The last is repeated, since a shop may be offline for days.
RETRY_SECONDS = (5, 15, 30, 60, 120, 300, 600)
LONGEST_RETRY_AFTER = 3600
#: The answers which say that a receiver is gone for good.
_GONE: dict[str, tuple[int, ...]] = {
    Webhook.Style.STANDARD: (410,),
    Webhook.Style.DISCORD: (401, 404, 410),
}
#: Discord paces every sender, so this many answers of 429 in a row are no failure.
_USUAL_429S = 3

_threads: dict[int, Thread] = {}
_starting = Lock()


@dataclass
class _Turn:
    position: Position
    has_sent: bool = False
    failure: NotDelivered | None = None

    def send(self, request: Request | None) -> None:
        if request:
            post(request)
            self.has_sent = True


def start_turn(webhook_id: int) -> None:
    def run() -> None:
        try:
            take_turn(webhook_id)
        except Exception:
            logger.exception("Sending to webhook %s failed", webhook_id)
        finally:
            connection.close()

    with _starting:
        # Looking up a name has no timeout, so a thread may outlast its hold.
        if not ((earlier := _threads.get(webhook_id)) and earlier.is_alive()):
            _threads[webhook_id] = Thread(target=run, name="webhook", daemon=True)
            _threads[webhook_id].start()


def take_turn(webhook_id: int) -> None:
    until = steady.now() + HOLD
    if not free_webhooks().filter(pk=webhook_id).update(held_until=until):
        return
    held = Webhook.objects.filter(pk=webhook_id, held_until=until)
    if (webhook := held.first()) is None:
        return
    turn = _Turn(Position(webhook.cursor, webhook.part))
    try:
        _send(webhook, turn)
    except NotDelivered as failure:
        turn.failure = failure
    except Exception:  # It must be shown as failing, and rest, whatever the cause.
        logger.exception("The messages for webhook %s could not be made", webhook_id)
        turn.failure = NotDelivered("The hall could not make its message. The log says why.")
    with transaction.atomic():
        # Meanwhile an administrator may have skipped ahead, asked for a test, or paused it.
        held.filter(cursor=webhook.cursor).update(**turn.position._asdict())
        if webhook.test_asked_at:
            held.filter(test_asked_at=webhook.test_asked_at).update(test_asked_at=None)
        if not held.filter(paused=False).update(held_until=None, **_outcome(webhook, turn)):
            held.update(held_until=None)
    if (webhook := free_webhooks().filter(pk=webhook_id).first()) and has_news(webhook):
        enqueue(deliver)


def _send(webhook: Webhook, turn: _Turn) -> None:
    style, ends = discord if webhook.is_discord else standard, uptime.seconds() + TURN_SECONDS
    if webhook.test_asked_at:
        turn.send(style.test_request(webhook, webhook.test_asked_at))
    changes = with_names(list(waiting_for(webhook)[:TURN_CHANGES]))
    for request, position in style.steps(webhook, changes):
        if request and turn.has_sent and uptime.seconds() > ends:
            return
        turn.send(request)
        turn.position = position


def _outcome(webhook: Webhook, turn: _Turn) -> dict[str, Any]:
    """Return the fields that say how the turn went."""
    now, values = timezone.now(), dict[str, Any]()
    if turn.has_sent:
        values = {"succeeded_at": now, "failing_since": None, "failures": 0, "problem": ""}
    if (failure := turn.failure) is None:
        return values | {"retry_at": None}
    failures = 1 if turn.has_sent else webhook.failures + 1
    wait = RETRY_SECONDS[min(failures, len(RETRY_SECONDS)) - 1] * random.uniform(1, 1.2)
    is_pacing = failure.status == 429 and failures <= _USUAL_429S
    if failure.retry_after is not None:
        asked = min(failure.retry_after, LONGEST_RETRY_AFTER)
        wait = asked if is_pacing else max(asked, wait)
    values |= {"failures": failures, "retry_at": steady.now() + timedelta(seconds=wait)}
    if is_pacing:
        return values
    since = None if turn.has_sent else webhook.failing_since
    values |= {"failing_since": since or now, "problem": str(failure)}
    if failure.status in _GONE[webhook.style]:
        values |= {"paused": True, "problem": f"{failure} It is gone, so the hall paused it."}
    return values
