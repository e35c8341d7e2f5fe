"""Makes every write happen once. A request that repeats its key gets the first answer again.

The answer is saved in the transaction that makes the change, so the hall has both or neither. It
may hold a new token or a cookie, so it is sealed with a key that only the same request gives.
"""

import hashlib
import re
import time
import zlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import cached_property

import msgspec
from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.crypto import salted_hmac
from nacl.exceptions import CryptoError
from nacl.secret import SecretBox
from rest_framework.permissions import SAFE_METHODS

from hall import steady, uptime
from hall.http import has_form_body, uploaded_files
from hall.middleware import SHOWN_RATE_LIMIT
from hall.models import SavedAnswer
from hall.prepared import prepared
from hall.prepared_writes import insert, update
from hall.refusals import Refusal, is_collision, respond
from hall.request_transaction import in_request_transaction, request_transaction

HEADER = "Idempotency-Key"
FIELD = "idempotency_key"
LIFETIME = timedelta(hours=24)
#: Anyone can send keys, so the oldest answers beyond this many go early.
MAX_ANSWERS = 200_000
#: How long a repeat waits for a first request that is slow.
WAIT_SECONDS = 15

KEY = re.compile(r"[ -~]{1,255}")


@dataclass(frozen=True)
class _Write:
    """A request with a key."""

    key: str
    #: The sender's token or cookies. One sender's keys mean nothing to another.
    sender: tuple[str, ...]
    #: A hash of the method, the address and the body.
    content: str
    #: The key names one request. A page's key serves all its forms, and strangers cannot be told
    #: apart, so for them another content is simply another request.
    is_exclusive: bool

    @cached_property
    def name(self) -> str:
        return self._hash("name", "" if self.is_exclusive else self.content).hex()

    @property
    def box(self) -> SecretBox:
        return SecretBox(self._hash("seal", self.content))

    def _hash(self, purpose: str, content: str) -> bytes:
        parts = msgspec.json.encode([self.key, ascii(self.sender), content])
        return salted_hmac(f"idempotency {purpose}", parts, algorithm="sha256").digest()


class _Answer(msgspec.Struct, array_like=True):
    status: int
    headers: dict[str, str]
    cookies: list[str]
    body: bytes


class IdempotencyMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.method in SAFE_METHODS or not (key := _key_of(request)):
            return self.get_response(request)
        if not KEY.fullmatch(key):
            message = f"An {HEADER} has up to 255 characters, all of them printable ASCII."
            return respond(request, Refusal(400, message), bare=True)
        sender = _sender(request, request.COOKIES)
        write = _Write(key, sender, _content(request), HEADER in request.headers and any(sender))
        give_up_at = uptime.seconds() + WAIT_SECONDS
        while (response := self._answer(request, write)) is None:
            if uptime.seconds() > give_up_at:
                message = (
                    "This was sent before. The hall is still working on it, or was stopped "
                    "while it did. Look whether it was saved before you try again."
                )
                return respond(request, Refusal(409, message), heading="Sent twice", bare=True)
            time.sleep(0.1)
        return response

    def _answer(self, request: HttpRequest, write: _Write) -> HttpResponse | None:
        """Carry out the request, or repeat its answer. Return None if that is not yet known."""
        with request_transaction():
            if (sealed := _sealed_answer.first(write.name)) is not None:
                return _repeat(request, write, bytes(sealed)) if sealed else None
            try:
                saved = insert(SavedAnswer(name=write.name, expires_at=steady.now() + LIFETIME))
            except IntegrityError:  # The same request has just been carried out beside this one.
                transaction.set_rollback(True)
                return None
            response = self.get_response(request)
            has_failed = response.status_code >= 500 or is_collision(response)
            if in_request_transaction() and (has_failed or transaction.get_rollback()):
                transaction.set_rollback(True)
            elif _is_final(request, response):
                _save(saved, request, write, response)
            else:
                saved.delete()
            return response


@prepared
def _sealed_answer(name: str) -> QuerySet[SavedAnswer, bytes | memoryview]:
    return SavedAnswer.objects.filter(name=name).values_list("sealed", flat=True)


def forget_old_answers() -> None:
    SavedAnswer.objects.filter(expires_at__lt=steady.now()).delete()
    if extra := SavedAnswer.objects.order_by("-pk")[MAX_ANSWERS:].first():
        SavedAnswer.objects.filter(pk__lte=extra.pk).delete()


def _key_of(request: HttpRequest) -> str:
    return request.headers.get(HEADER) or request.POST.get(FIELD, "")


def _sender(request: HttpRequest, cookies: Mapping[str, str]) -> tuple[str, ...]:
    if token := request.headers.get("Authorization"):
        return (token,)
    names = settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME
    return tuple(cookies.get(name, "") for name in names)


def _content(request: HttpRequest) -> str:
    """Hash what the request asks for. A form's boundary and CSRF token differ each time."""
    parts: list[object] = [request.method, request.get_full_path()]
    if has_form_body(request):
        parts += sorted(f for f in request.POST.lists() if f[0] != "csrfmiddlewaretoken")
        for file in uploaded_files(request):
            parts += file.name, [hashlib.sha256(chunk).hexdigest() for chunk in file.chunks()]
            file.seek(0)
    else:
        parts.append(hashlib.sha256(request.body).hexdigest())
    return hashlib.sha256(ascii(parts).encode()).hexdigest()


def _is_final(request: HttpRequest, response: HttpResponse) -> bool:
    """Return whether a repeat should get this answer, and not another try."""
    may_try_again = "Retry-After" in response or SHOWN_RATE_LIMIT in request.META
    return not (may_try_again or response.status_code in (401, 403) or response.streaming)


def _save(saved: SavedAnswer, request: HttpRequest, write: _Write, response: HttpResponse) -> None:
    cookies = [cookie.OutputString() for cookie in response.cookies.values()]
    answer = _Answer(response.status_code, dict(response.items()), cookies, response.content)
    packed = zlib.compress(msgspec.msgpack.encode(answer), 1)
    saved.sealed = write.box.encrypt(packed)
    update(saved, "sealed")
    # A second tap may be sent after the browser has taken the first answer's cookies.
    now_held = request.COOKIES | {name: each.value for name, each in response.cookies.items()}
    if (later := replace(write, sender=_sender(request, now_held))) != write:
        defaults = {"sealed": later.box.encrypt(packed), "expires_at": saved.expires_at}
        SavedAnswer.objects.get_or_create(name=later.name, defaults=defaults)


def _repeat(request: HttpRequest, write: _Write, sealed: bytes) -> HttpResponse:
    try:
        packed = write.box.decrypt(sealed)
    except CryptoError:
        message = f"This {HEADER} was used for another request. Give each request its own."
        return respond(request, Refusal(422, message), heading="Sent twice", bare=True)
    answer = msgspec.msgpack.decode(zlib.decompress(packed), type=_Answer)
    location = answer.headers.get("Location")
    response = HttpResponseRedirect(location) if location else HttpResponse()
    response.status_code, response.content = answer.status, answer.body
    del response["Content-Type"]
    for name, value in (answer.headers | {"Idempotent-Replayed": "true"}).items():
        response[name] = value
    for cookie in answer.cookies:
        response.cookies.load(cookie)
    return response
