"""The OpenAPI schema, and Schemathesis on each of its operations.

A request has the ids, the person and perhaps some of the body of a row of the table, so that it
gets past the 404s and 403s. `FUZZ_DEPTH=20` makes twenty times as many.
"""

import re
from urllib.parse import parse_qsl, urlsplit

import pytest
import schemathesis
from django.core.management import call_command
from django.core.signals import request_finished, request_started
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode

from hall.api.schema import build_schema
from tests.fixtures.running import DEPTH
from tests.security.calling import someone, undone
from tests.security.table import TABLE

pytestmark = pytest.mark.slow

ROWS = [row for row in TABLE if row.is_api and row.path != "/api/v1/schema/"]


@pytest.fixture(scope="module")
def api():
    loaded = schemathesis.openapi.from_dict(build_schema())
    loaded.app = get_wsgi_application()
    return loaded


@pytest.fixture
def connection_kept():
    """The world lives in this connection's transaction."""
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


def operation_at(api, method, path):
    """With the values of its path's parameters. `decks/check/` comes before `decks/{ref}/`."""
    for template in sorted(build_schema()["paths"], key=lambda each: each.count("{")):
        if found := re.fullmatch(re.sub(r"{(\w+)}", r"(?P<\1>[^/]+)", template), path):
            return api[template][method], found.groupdict()
    raise AssertionError(f"The schema lacks {path}.")


def test_the_schema_is_valid_and_made_without_warnings(db, tmp_path):
    call_command("spectacular", validate=True, fail_on_warn=True, file=tmp_path / "schema.yaml")
    assert "/api/v1/cards/:" in (tmp_path / "schema.yaml").read_text(encoding="utf-8")


@pytest.mark.usefixtures("connection_kept")
@pytest.mark.parametrize("row", ROWS, ids=str)
def test_schemathesis_finds_no_server_error(api, caller, row):
    person = "counter" if "counter/readings" in row.path else someone(row.who - {"guest"})
    url, valid = urlsplit(caller.path(row)), caller.body(row, person)
    operation, ids = operation_at(api, row.method, url.path)
    headers = {"Authorization": f"Bearer {caller.tokens[person]}"}
    modes = list(GenerationMode) if operation.body or operation.query else [GenerationMode.POSITIVE]

    @settings(
        max_examples=2 * DEPTH,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(
        st.one_of(operation.as_strategy(mode, path_parameters=ids) for mode in modes),
        st.randoms(),
    )
    def fuzz(case, random):
        def some(fields):
            return {name: each for name, each in fields.items() if random.random() < 0.7}

        case.path_parameters = ids
        case.query = {**(case.query or {}), **some(dict(parse_qsl(url.query)))}
        if isinstance(case.body, dict):
            case.body |= some(valid)
        with undone():
            response = case.call(headers=headers)
        assert response.status_code < 500, f"{case.query} {case.body!a}"
        assert response.status_code != 401

    fuzz()
