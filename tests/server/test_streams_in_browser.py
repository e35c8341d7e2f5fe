"""Phones against the real `serve`, which alone can push."""

import pytest
from playwright.sync_api import expect

from tests.fixtures.browser import HOST, browsing

pytestmark = pytest.mark.once


def polls_of(page):
    sent = []
    page.on("request", lambda request: "?v=" in request.url and sent.append(request.url))
    return sent


def wait_for_stream(page):
    """A page polls once as its stream opens."""
    with page.expect_response(lambda response: response.url.endswith("?stream")) as opened:
        page.reload()
    assert opened.value.headers["content-type"] == "text/event-stream"
    page.wait_for_timeout(1200)


def test_a_seat_and_a_table_poll_only_for_a_change_or_without_a_stream(hall, chromium):
    with hall.serving() as server, browsing(chromium, f"http://{HOST}:{hall.port}") as visit:
        hall.become_administrator()
        event = {"name": "Friday", "game": "mythrel", "rated": False}
        assert hall.ask("/api/v1/events/", event).status == 201
        assert hall.ask("/api/v1/events/1/entries/", {"names": "Ana\nBen"}).status < 300
        for path in ("rounds/", "rounds/1/publish/"):
            assert hall.ask(f"/api/v1/events/1/{path}", {}).status < 300
        pages = seat, table = visit("/events/1/entries/1/"), visit("/matches/1/table/")
        for page in pages:
            wait_for_stream(page)
        polls = [polls_of(page) for page in pages]
        seat.wait_for_timeout(2200)
        assert polls == [[], []]

        assert hall.report(1, 2, 1).status < 300
        expect(seat.locator("#live")).to_contain_text("2–1")
        expect(table.locator(".ending")).to_contain_text("2–1")

        # A second tab takes the browser's one stream, and the first goes back to polling.
        seat.context.new_page().goto("/events/1/entries/2/")
        for _ in range(3):
            seat.wait_for_event("request", lambda request: "?v=" in request.url, timeout=5000)

        with hall.listening("/matches/1/table/position/") as stream:
            server.terminate()
            assert stream.read().strip(b"data: 0123456789\n") == b"", "it ends, and is not cut off"
        expect(seat.locator("#trouble")).to_contain_text("cannot be reached")
