"""A page on another origin reads what is public, and nothing else."""

from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from django.urls import get_resolver

from accounts.services.tokens import create_token
from tests.fixtures.browser import HOST
from tests.fixtures.people import PASSWORD
from tests.security.test_permissions import routes

ORIGIN = {"Origin": "http://overlay.example"}
FETCH = """async ([url, options]) => {
  try { return (await fetch(url, options)).status; } catch { return "hidden"; }
}"""


def test_every_answer_to_a_read_of_the_api_is_shared_and_no_other(client, day):
    url = f"/api/v1/events/{day().pk}/"
    unchanged = f"{url}?v={client.get(url).json()['version']}"
    reads = {url: 200, unchanged: 204, f"{url}?q=%00": 400, "/api/v1/tokens/": 401, "/api/x/": 404}
    for path, status in reads.items():
        answer = client.get(path, headers=ORIGIN)
        assert (answer.status_code, answer["Access-Control-Allow-Origin"]) == (status, "*")
        assert "Access-Control-Allow-Credentials" not in answer
    pages = [client.get(path, headers=ORIGIN) for path in ("/", "/healthz", "/phones/test/")]
    for answer in [*pages, client.post("/api/v1/account/sign-in/", headers=ORIGIN)]:
        assert "Access-Control-Allow-Origin" not in answer


def test_no_poll_of_the_api_is_answered_before_the_middleware():
    """`server/polls.py` answers for live views, and sends no header for another origin."""
    views = routes(get_resolver().url_patterns)
    live = [route for route, view in views if hasattr(view, "version_of")]
    assert live
    assert [route for route in live if route.startswith("api/")] == []


@pytest.fixture
def other_origin():
    """The hall's own host on another port, to which a browser would send the hall's cookies."""

    class Blank(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()

    with ThreadingHTTPServer(("127.0.0.1", 0), Blank) as server:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://{HOST}:{server.server_port}/"
        server.shutdown()


def test_another_origin_in_the_organisers_browser_is_a_stranger(visit, day, other_origin):
    friday = day(2)
    page, event = visit("/healthz", friday.by), f"/api/v1/events/{friday.pk}/"
    hall = page.url.removesuffix("/healthz")

    def fetch(path, **options):
        return page.evaluate(FETCH, [hall + path, options])

    assert fetch(f"{event}log/") == 200
    page.goto(other_origin)
    assert [fetch(path) for path in ("/api/v1/changes/", f"{event}standings/")] == [200, 200]
    assert fetch(f"{event}log/") == 403
    assert fetch(f"{event}log/", credentials="include") == "hidden"
    assert fetch("/") == "hidden"
    token = {"Authorization": f"Bearer {create_token('Overlay', by=friday.by)[1]}"}
    assert fetch(f"{event}log/", headers=token) == 200
    form = {"headers": {"Content-Type": "application/x-www-form-urlencoded"}, "method": "POST"}
    body = f"name=Olga&password={PASSWORD}"
    assert fetch("/api/v1/account/sign-in/", body=body, **form) == "hidden"
