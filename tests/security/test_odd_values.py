"""Each valid request of the table, with one part of it made odd. The hall never breaks.

Three are tried for each request. `FUZZ_DEPTH=4` reaches every part, and `FUZZ_DEPTH=99` tries
every odd value in every place.
"""

import re
from random import Random
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest
from django.http import QueryDict

from tests.fixtures.running import DEPTH
from tests.security.calling import someone
from tests.security.table import TABLE
from tests.security.table.rows import POST
from tests.security.world import MARKUP

pytestmark = pytest.mark.slow

HUGE = "9" * 30
TEXTS = [
    *("", " ", "-1", "0", "2147483648", HUGE, f"-{HUGE}", "9" * 5000, "1e999", "nan", "²", "٣"),
    *("a\0b", "a\ud800", "a\r\nb: c", "x" * 20_000, "ﷺ" * 55, MARKUP, "/\0", "0001-01-01T00:00"),
]
JSON = [*TEXTS, None, True, 10**30, -(10**30), 2**31, 0.5, [], [[]], {}, {"\ud800": "\0"}]
#: In CI the pages' forms get PostgreSQL, and the rest SQLite. test_schema.py tries the API there.
ROWS = [
    pytest.param(row, marks=[pytest.mark.once] if row.is_api or row.method == "GET" else [])
    for row in TABLE
    if row.who
]


@pytest.fixture
def asked_for(monkeypatch):
    """The names that views look for in a query or a form, whether or not they were sent."""
    names = []

    def noting(method):
        def noted(self, name, *args, **kwargs):
            names.append((self, name))
            return method(self, name, *args, **kwargs)

        return noted

    for method in ("__getitem__", "__contains__", "getlist"):
        monkeypatch.setattr(QueryDict, method, noting(getattr(QueryDict, method)))
    return names


def places(value):
    """For each part of a JSON value, a function that gives the whole with that part replaced."""
    yield lambda odd: odd
    if isinstance(value, dict):
        yield lambda odd: value | {str(odd): "1"}
        for key in value:
            for put in places(value[key]):
                yield lambda odd, key=key, put=put: value | {key: put(odd)}
    elif isinstance(value, list) and value:
        for put in places(value[0]):
            yield lambda odd, put=put: [put(odd), *value[1:]]


def variations(caller, row, person, asked_for):
    random = Random(str(row))
    path, body = caller.path(row), caller.body(row, person)
    asked_for.clear()
    request = caller.call(row, person).response.wsgi_request
    in_query = {name for where, name in asked_for if where is request.GET}
    in_form = {name for where, name in asked_for if where is not request.GET} | set(body)

    def some(values):
        return random.sample(values, min(DEPTH, len(values)))

    url = urlsplit(path)
    for number in re.finditer(r"(?<=/)\d+(?=/)", url.path):
        for odd in some([HUGE, "0", "2147483648"]):
            yield {"path": path[: number.start()] + odd + path[number.end() :]}
    for name in sorted(in_query):
        for odd in some(TEXTS):
            query = urlencode(dict(parse_qsl(url.query)) | {name: odd}, errors="surrogatepass")
            yield {"path": f"{url.path}?{query}"}
    if row.method == "GET":
        return
    if (row.is_api or row.json) and bytes not in map(type, body.values()):
        yield from ({"body": put(odd)} for put in places(body) for odd in some(JSON))
        return
    for name in sorted(in_form - {"csrfmiddlewaretoken"}):
        is_file = isinstance(body.get(name), bytes)
        for odd in some(TEXTS):
            yield {"body": body | {name: odd.encode(errors="surrogatepass") if is_file else odd}}


@pytest.mark.parametrize("row", ROWS, ids=str)
def test_an_odd_value_is_taken_or_refused(caller, row, asked_for):
    person, found = someone(row.who), []
    every = list(variations(caller, row, person, asked_for))
    for odd in Random(str(row)).sample(every, min(len(every), 3 * DEPTH**2)):
        try:
            answer = caller.call(row, person, **odd)
        except Exception as error:
            fault = repr(error)
        else:
            half_saved = answer.status >= 400 and answer.changed
            fault = (answer.status >= 500 or half_saved or MARKUP in answer.html) and str(answer)
        if fault:
            found.append(f"{fault:.150} for {re.sub(r'(.)[x9]{40,}', '…', ascii(odd)):.300}")
    assert not found, "\n".join(found)


@pytest.mark.parametrize(
    ("body", "kind", "why"),
    [
        (r'{"game": "\ud800"}', "application/json", "surrogate"),
        ('{"game": "+2AA-"}', "application/json; charset=utf-7", "UTF-8"),
        ("[" * 100_000, "application/json", "nested"),
    ],
    ids=["surrogate", "charset", "nesting"],
)
def test_a_body_that_cannot_be_text_is_refused_with_its_cause(client, db, body, kind, why):
    answer = client.generic("POST", "/api/v1/decks/check/", body, kind)
    assert answer.status_code == 400
    assert why in answer.json()["detail"]


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("", {"action": "delete_selected", "_selected_action": "x"}),
        ("{draft}/delete/", {"post": "yes", "_to_field": ""}),
        ("?q=" + "x" * 20_000, {"action": "release", "_selected_action": "{draft}"}),
    ],
    ids=["id", "field", "query"],
)
def test_the_admin_refuses_what_django_would_break_on(caller, path, body):
    answer = caller.call(POST(f"/admin/cards/cardset/{path}", set(), body), "editor")
    assert (answer.status, answer.changed) == (400, [])
