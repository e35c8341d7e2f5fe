"""A request for each change, signed as the Standard Webhooks specification says."""

from collections.abc import Iterator, Sequence
from datetime import datetime

import msgspec
import standardwebhooks
from django.utils import timezone

from feed.api.serializers import ChangeSerializer
from feed.models import Webhook
from feed.selectors import NamedChange
from feed.sending.messages import Position, Request, Step


def steps(webhook: Webhook, changes: Sequence[NamedChange]) -> Iterator[Step]:
    for change, data in zip(changes, ChangeSerializer(changes, many=True).data, strict=True):
        payload = {"type": change.kind, "timestamp": data["at"], "data": data}
        # With its time, the id is unlike any from before a restore, or from another hall.
        yield (
            _signed(webhook, f"msg_{change.id}_{_digits(change.at)}", payload),
            Position(change.id),
        )


def test_request(webhook: Webhook, asked_at: datetime) -> Request:
    payload = {"type": "webhook.test", "timestamp": asked_at, "data": {"webhook": webhook.pk}}
    return _signed(webhook, f"msg_test_{_digits(asked_at)}", payload)


def _signed(webhook: Webhook, message_id: str, payload: object) -> Request:
    body, now = msgspec.json.encode(payload), timezone.now()
    signature = standardwebhooks.Webhook(webhook.secret).sign(message_id, now, body.decode())
    headers = {
        "webhook-id": message_id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": signature,
    }
    return Request(webhook.url, body, headers)


def _digits(moment: datetime) -> str:
    return f"{moment:%Y%m%d%H%M%S%f}"
