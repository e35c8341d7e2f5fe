"""Which requests a busy web process answers first."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from threading import Event

from server import gateway

POLL = {"REQUEST_METHOD": "GET", "PATH_INFO": "/events/1/", "QUERY_STRING": "v=1"}
PAGE = POLL | {"QUERY_STRING": ""}
WRITE = PAGE | {"REQUEST_METHOD": "POST", "HTTP_REDRAW": "/events/1/?v=1"}


def order_of_answers(free_the_write_after):
    """Sends a write that is held up, and then another, a poll and a page."""
    answered, free = [], Event()

    def application(environ, start_response):
        name = environ["name"]
        assert name != "write" or free.wait(20)
        answered.append(name)
        if free_the_write_after <= set(answered):
            free.set()
        return []

    async def send():
        ask = gateway.Gateway(application)._answer
        requests = {"write": WRITE, "next write": WRITE, "poll": POLL, "page": PAGE}
        await asyncio.gather(*(ask(each | {"name": name}) for name, each in requests.items()))

    with ThreadPoolExecutor(1) as thread:  # Playwright may have an event loop in this one.
        thread.submit(asyncio.run, send()).result()
    return answered


def test_a_redraw_gives_way_to_waiting_writes_and_a_page_waits_for_neither(monkeypatch):
    monkeypatch.setattr(gateway, "GIVE_WAY_SECONDS", 20)
    assert order_of_answers({"page"})[:2] == ["page", "write"]


def test_a_write_that_is_stuck_does_not_stop_the_redraws():
    assert order_of_answers({"page", "poll"})[2:] == ["write", "next write"]
