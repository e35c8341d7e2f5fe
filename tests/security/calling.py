"""Makes one request of the world, sees what it did, and undoes it."""

import json
import re
from contextlib import contextmanager
from dataclasses import dataclass
from io import BytesIO
from urllib.parse import quote, urlencode
from zipfile import ZipFile

from django.conf import settings
from django.core.cache import cache
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.http import HttpResponse
from django.test import Client
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from pypdf import PdfReader

from accounts import audit
from accounts.models import AuditEntry
from accounts.services.tokens import create_token
from tests.fixtures.people import client_for

_WRITE = re.compile(r'(?:INSERT(?: OR IGNORE)? INTO|UPDATE|DELETE FROM) "?([a-z]\w+)')
#: A refusal may be counted against a limit, and may leave its words in the session.
_NOT_THE_HALLS = {"accounts_limitedattempt", "django_session", "hall_savedanswer"}
_CSRF = "c" * 32


def someone(people):
    return min(people, default="administrator")


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
    cache.clear()


def rows_of(table):
    with connection.cursor() as cursor:
        cursor.execute(f'SELECT * FROM "{table}" ORDER BY 1')
        return cursor.fetchall()


def text_of(response):
    """A response's body, with a PDF or a zip file unpacked."""
    body = response.getvalue()
    if body.startswith(b"%PDF"):
        body = " ".join(page.extract_text() for page in PdfReader(BytesIO(body)).pages).encode()
    elif body.startswith(b"PK"):
        with ZipFile(BytesIO(body)) as archive:
            body = b" ".join(name.encode() + archive.read(name) for name in archive.namelist())
    return body.decode(errors="replace")


def fill(value, names):
    """`"{name}"` alone gives the thing itself, be it a number, a list or a file's bytes."""
    if isinstance(value, dict):
        return {fill(key, names): fill(each, names) for key, each in value.items()}
    if isinstance(value, list):
        return [fill(each, names) for each in value]
    if isinstance(value, str):
        whole = re.fullmatch(r"{(\w+)}", value)
        return names[whole[1]] if whole else value.format_map(names)
    return value


@dataclass
class Answer:
    response: HttpResponse
    text: str
    #: The tables whose rows are no longer what they were.
    changed: list[str]

    @property
    def status(self):
        return self.response.status_code

    @property
    def asks_to_sign_in(self):
        return self.response.get("Location", "").startswith(("/sign-in/?next", "/admin/login/"))

    @property
    def html(self):
        return self.text if "html" in self.response.get("Content-Type", "") else ""

    def __str__(self):
        said = re.findall(r'(?:notice bad|errorlist|"detail")[^>:]*[>:](.{,150})', self.text)
        stored = getattr(self.response.wsgi_request, "_messages", None)
        said += map(str, getattr(stored, "_queued_messages", ()))
        where = self.response.get("Location", "")
        return f"{self.status} {where} {said or self.text[:100]!r}, changing {self.changed}"


class Sender:
    """Pages get a person's session, and the API their token. A guest has only a session."""

    def __init__(self, world):
        self.world, self.sessions, self.tokens = world, {}, {"counter": world.counter_token}
        for name, actor in world.actors.items():
            if actor.player:
                self.sessions[name] = client_for(actor).session.session_key
            if actor.player and actor.player.user:
                self.tokens[name] = create_token("walk", by=actor)[1]
        self.client = Client(enforce_csrf_checks=True)

    def names(self, person):
        actor = self.world.actors.get(person)
        return vars(self.world) | {"me": actor.name if actor else ""}

    def path(self, row):
        names = vars(self.world)
        return re.sub(r"{(\w+)}", lambda name: quote(str(names[name[1]])), row.path)

    def body(self, row, person):
        return fill(row.body or {}, self.names(person))

    def send(self, row, person, *, path=None, body=..., csrf=True, token=True, key=""):
        headers, cookies = {}, self.client.cookies
        cookies.clear()
        cookies[settings.CSRF_COOKIE_NAME] = _CSRF
        if key and (row.is_api or row.json):
            headers["Idempotency-Key"] = key
        if csrf:
            headers["X-CSRFToken"] = _CSRF
        if token and row.is_api and person in self.tokens:
            headers["Authorization"] = f"Bearer {self.tokens[person]}"
        elif person in self.sessions:
            cookies[settings.SESSION_COOKIE_NAME] = self.sessions[person]
        body = self.body(row, person) if body is ... else body
        if key and "Idempotency-Key" not in headers:
            body = body | {"idempotency_key": key}
        data = () if row.method == "GET" else _encoded(row, body)
        return self.client.generic(row.method, path or self.path(row), *data, headers=headers)


class Caller(Sender):
    def __init__(self, world):
        super().__init__(world)
        self.before = {table: rows_of(table) for table in connection.introspection.table_names()}

    def call(self, row, person, **options):
        """Do as `send`, and undo it."""
        written = set()

        def watch(execute, sql, *args):
            written.update(_WRITE.findall(sql))
            return execute(sql, *args)

        with undone():
            with connection.execute_wrapper(watch):
                response = self.send(row, person, **options)
                text = text_of(response)
            if "accounts_auditentry" in written:
                # That an official has looked is no change to the hall. test_lists.py checks it.
                AuditEntry.objects.filter(action=audit.READ).delete()
            changed = [t for t in sorted(written - _NOT_THE_HALLS) if rows_of(t) != self.before[t]]
        return Answer(response, text, changed)


def _encoded(row, body):
    fields = body if isinstance(body, dict) else {}
    if files := {name: each for name, each in fields.items() if isinstance(each, bytes)}:
        uploads = {name: SimpleUploadedFile(name, data) for name, data in files.items()}
        texts = {name: _bytes(each) for name, each in fields.items()}
        return encode_multipart(BOUNDARY, texts | uploads), MULTIPART_CONTENT
    if row.is_api or row.json:
        return json.dumps(body), "application/json"
    sent = urlencode(body, doseq=True, errors="surrogatepass")
    return sent, "application/x-www-form-urlencoded"


def _bytes(value):
    """Django's encoder would refuse a lone surrogate, and takes bare bytes for a list."""
    return [value.encode(errors="surrogatepass")] if isinstance(value, str) else value
