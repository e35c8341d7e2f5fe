"""The pages on which people browse the API."""

import html

import pytest
from playwright.sync_api import expect

from hall.api.reference import operations, search_operations
from hall.api.schema import build_schema
from tests.fixtures.browser import assert_usable

pytestmark = [pytest.mark.slow, pytest.mark.once]


def test_every_operation_of_the_schema_is_listed_and_described(client, db):
    index = client.get("/api-reference/").text
    assert len(operations()) == sum(map(len, build_schema()["paths"].values()))
    for name, operation in operations().items():
        assert f'href="/api-reference/{name}/"' in index
        assert f"http://hall{operation.path}" in operation.curl("http://hall")
        assert operation.answers


def test_a_page_gives_the_fields_their_types_and_a_command(client, db):
    page = html.unescape(client.get("/api-reference/webhooks_create/").text)
    assert "curl -X POST 'http://testserver/api/v1/webhooks/'" in page
    assert """Bearer $TOKEN" \\\n  --json '{"url": "…"}'""" in page
    body = {field.name: field for field in operations()["webhooks_create"].body}
    assert (body["url"].required, body["url"].limits) == (True, "up to 500 characters")
    assert (body["event"].type, body["kinds"].type) == ("integer or null", "list of string")
    assert "round.published" in body["kinds"].choices
    assert client.get("/api-reference/nothing/").status_code == 404


def test_a_search_needs_every_word():
    assert [each.id for each in search_operations("post WÉBHOOKS skip")] == ["webhooks_skip_create"]


def test_an_operation_is_found_and_tried_on_a_phone(visit, day):
    friday = day(["Zoë", "Ben"])
    page = visit("/api-reference/", phone=True)
    page.get_by_role("searchbox").fill("get entries order")
    page.get_by_role("link", name="List the entries").click()
    page.get_by_label("event_id").fill(str(friday.pk))
    page.get_by_label("name", exact=True).fill("zoe")
    expect(page.locator("#curl")).to_contain_text(f"/events/{friday.pk}/entries/?name=zoe'")
    page.get_by_role("button", name="Send").click()
    expect(page.locator("#answer")).to_contain_text('"count": 1')
    assert_usable(page)
