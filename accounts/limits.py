"""Rate limits.

They are counted in the database, so they hold across processes and while Redis is down. A whole
shop shares one address, so a limit on an address alone is set far above a room's needs.
"""

import math
from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.http import HttpRequest
from django.template.defaultfilters import pluralize

from accounts.actors import get_actor
from accounts.addresses import client_address
from accounts.models import LimitedAttempt, Player
from accounts.secrets import digest
from hall import steady
from hall.errors import RateLimited
from hall.request_transaction import commit_before_slow_work


@dataclass(frozen=True)
class RateLimit:
    #: What is counted, in the plural, for the error message.
    name: str
    count: int
    minutes: int

    @transaction.atomic
    def hit(self, key: str) -> LimitedAttempt:
        """Count one attempt by `key`, or raise `RateLimited`. Deleting the attempt uncounts it."""
        now, hashed = steady.now(), self._hashed(key)
        recent = LimitedAttempt.objects.filter(key=hashed, expires_at__gt=now).order_by(
            "-expires_at"
        )
        if blocking := recent[self.count - 1 :].first():
            wait = blocking.expires_at - now
            minutes = math.ceil(wait / timedelta(minutes=1))
            advice = f"Try again in {minutes} minute{pluralize(minutes)}."
            raise RateLimited(f"Too many {self.name}. {advice}", wait)
        return LimitedAttempt.objects.create(
            key=hashed, expires_at=now + timedelta(minutes=self.minutes)
        )

    def reset(self, key: str) -> None:
        LimitedAttempt.objects.filter(key=self._hashed(key)).delete()

    def _hashed(self, key: str) -> str:
        return digest(f"{self.name}\n{key}")


WRONG_PASSWORDS = RateLimit("wrong passwords for this name", 10, minutes=5)
FAILED_SIGN_INS = RateLimit("failed sign-ins from this address", 300, minutes=10)
NEW_PLAYERS = RateLimit("new players from this address", 300, minutes=60)
RESET_REQUESTS = RateLimit("requests for a new password from this address", 60, minutes=60)
RESET_MAILS = RateLimit("requests for a new password for this name", 3, minutes=60)
WRONG_CODES = RateLimit("wrong codes from this address", 200, minutes=10)
SLOW_REQUESTS = RateLimit("large requests", 60, minutes=5)
CREATIONS = RateLimit("new matches, decks and comments", 300, minutes=60)
NAMED_GUESTS = RateLimit("new names for opponents and partners", 30, minutes=60)
HINTS = RateLimit("hints", 40, minutes=1)
#: A web process answers one request at a time, so any more than these are worked out in haste.
CAREFUL_HINTS = RateLimit("careful hints in the hall", 100, minutes=1)

#: Many times the size of any real deck list.
SMALL_BODY_BYTES = 20_000


def limit_creation(player: Player) -> None:
    """Count the creation of something that the hall keeps, such as a deck or a comment."""
    CREATIONS.hit(f"player {player.pk}")


def limit_large_request(request: HttpRequest) -> None:
    """Count a request that sends a file or a long text. Short deck lists are not limited."""
    if request.FILES or int(request.META.get("CONTENT_LENGTH") or 0) > SMALL_BODY_BYTES:
        limit_slow_request(request)


def limit_slow_request(request: HttpRequest) -> None:
    """Count a request that may take a second or more, such as an import, a PDF or an export.

    Each player has their own allowance. Visitors who are not signed in share their address's.
    """
    player_id = get_actor(request).player_id
    SLOW_REQUESTS.hit(f"player {player_id}" if player_id else client_address(request))
    commit_before_slow_work()
