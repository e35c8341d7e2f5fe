from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple


class Position(NamedTuple):
    """How far a webhook has come: see `Webhook.cursor` and `Webhook.part`."""

    cursor: int
    part: int = 0


@dataclass(frozen=True)
class Request:
    url: str
    body: bytes
    headers: Mapping[str, str]


#: A request, and where the webhook stands once that is sent. With no request, it only moves on.
Step = tuple[Request | None, Position]
