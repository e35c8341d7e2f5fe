"""Every row of the table, and what no answer may hold. `FUZZ_DEPTH=2` tries all twelve people."""

import re
from dataclasses import replace
from random import Random
from urllib.parse import urlsplit

import pytest
from django.urls import URLResolver, get_resolver, resolve

from tests.fixtures.running import DEPTH
from tests.security.calling import someone
from tests.security.people import ANYONE, EDITOR, LOGINS, PLAYER, SPECTATOR, STRANGER
from tests.security.table import TABLE
from tests.security.world import MARKUP

pytestmark = [pytest.mark.slow, pytest.mark.once]

METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE")
POLICY = {
    *("default-src 'self'", "img-src 'self' data:", "object-src 'none'", "base-uri 'none'"),
    *("form-action 'self'", "frame-ancestors 'none'"),
}
INLINE = re.compile(
    r"<style|<script(?![^>]*(?:src=|application/json))|<\w[^<>]*\s(?:style|on[a-z]+)=[\"']"
)
POSTING_FORM = re.compile(r'<form[^>]* method="post".*?</form>', re.DOTALL)


def routes(patterns, prefix=""):
    """Each route as `resolve` names it, with its view."""
    for pattern in patterns:
        route = prefix + str(pattern.pattern).removeprefix("^")
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, route)
        else:
            yield route, pattern.callback


def route_of(caller, row):
    return resolve(urlsplit(caller.path(row)).path).route


def api_methods(view):
    offered = getattr(view, "actions", None) or dir(getattr(view, "cls", None))
    return [method for method in METHODS if method.lower() in offered]


def people_to_try(row):
    """Those who must be refused, and two who may. Of those, a stranger is told the least."""
    if DEPTH > 1:
        return ANYONE
    refused = ANYONE - row.who
    if refused >= EDITOR:  # who has all that these two have
        refused -= PLAYER | SPECTATOR
    allowed = sorted(row.who - STRANGER)
    Random(str(row)).shuffle(allowed)
    return {*refused, *[*(row.who & STRANGER), *allowed][:2]}


def wrong_verdicts(row, person, answer):
    refused = answer.status in (401, 403, 404) or answer.asks_to_sign_in
    if person not in row.who:
        if answer.changed or not (refused or answer.status == row.refusal):
            yield f"was not refused: {answer}"
    elif refused or answer.status >= 400:
        yield f"was refused: {answer}"
    elif row.method == "GET":
        # A queue's page notes that its player still waits.
        if set(answer.changed) - {"realms_ticket"}:
            yield f"changed something by looking: {answer}"
    elif row.changes is not False and not answer.changed:
        yield f"changed nothing: {answer}"


def wrong_contents(world, person, answer):
    for secret, readers in world.secrets.items():
        if person not in readers and secret in answer.text:
            yield f"was shown {secret}"
    if set(answer.response["Content-Security-Policy"].split("; ")) != POLICY:
        yield "got another content security policy"
    if page := answer.html:
        if MARKUP in page:
            yield f"got a user's text as markup, after {page.partition(MARKUP)[0][-60:]}"
        # A page that is saved as a file holds its own styles, under a policy of its own.
        is_saved = answer.response.get("Content-Disposition", "").startswith("attachment")
        if at := INLINE.search(page.replace("<style>", "", 1) if is_saved else page):
            yield f"got inline script or style: {at[0]}"
        for form in POSTING_FORM.findall(page):
            if 'name="idempotency_key"' not in form:
                yield f"got a form with no key: {form[:100]}"


def test_every_route_and_api_operation_is_in_the_table(caller):
    listed = {(route_of(caller, row), row.method) for row in TABLE}
    missing = [
        f"{method or 'any method of'} /{route}"
        for route, view in routes(get_resolver().url_patterns)
        for method in api_methods(view) or [None]
        if not any((route, each) in listed for each in ([method] if method else METHODS))
    ]
    assert not missing, "Add rows to tests/security/table/"


@pytest.mark.parametrize("row", TABLE, ids=str)
def test_only_those_in_the_table_may(caller, row):
    found = []
    for person in sorted(people_to_try(row)):
        answer = caller.call(row, person)
        faults = *wrong_verdicts(row, person, answer), *wrong_contents(caller.world, person, answer)
        found += [f"The {person} {fault}" for fault in faults]
    assert not found, "\n".join(found)


def test_a_method_that_is_not_in_the_table_changes_nothing(caller):
    by_route = {}
    for row in TABLE:
        by_route.setdefault(route_of(caller, row), {}).setdefault(row.method, row)
    found = []
    for rows in by_route.values():
        model = rows.get("POST") or next(iter(rows.values()))
        for method in {*METHODS, "OPTIONS"} - set(rows):
            row = replace(model, method=method)
            answer = caller.call(row, someone(row.who))
            if answer.changed or answer.status >= 500:
                found.append(f"{row}: {answer}")
    assert not found, "\n".join(found)


def test_no_session_changes_anything_without_the_csrf_token(caller):
    # These read no session: what they are sent is the whole proof.
    open_routes = ("/api/v1/account/sign-", "/api/v1/counter/")
    found = []
    for row in TABLE:
        if row.method != "GET" and not row.path.startswith(open_routes):
            answer = caller.call(row, someone(row.who & LOGINS), csrf=False, token=False)
            stopped = "CSRF" in answer.text or "form was out of date" in answer.text
            if answer.changed or not (answer.status == 403 and stopped):
                found.append(f"{row}: {answer}")
    assert not found, "\n".join(found)


def test_a_counters_token_sends_readings_and_does_nothing_else(caller):
    open_doors = ("/api/v1/account/sign-", "/api/v1/counter/pair/")
    rows = [row for row in TABLE if row.is_api and not row.path.startswith(open_doors)]
    served = [str(row) for row in rows if caller.call(row, "counter").status != 401]
    assert served == ["POST /api/v1/counter/readings/"]
