"""A pushed version is the one that a poll would check, and a page needs no stream."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import OperationalError
from granian.rsgi import ProtocolClosed

from hall.polling import pushed_page, version_reader
from server import polls, streams


@pytest.mark.django_db
@pytest.mark.sqlite_too
def test_a_rooms_versions_are_read_together(day, django_assert_num_queries):
    events = [day(4), day(6)]
    for each in events:
        each.pair()
    entries = [entry for each in events for entry in each.event.entries.all()]
    seats = [entry.get_absolute_url() for entry in entries]
    tables = [f"{each.table('Ana').match.get_absolute_url()}table/position/" for each in events]
    for each in events:
        each.score("Ana", 2, 0)
        for paths, queries in [(seats, 2), (tables, 1)]:
            readers, pages = zip(*map(pushed_page, paths), strict=True)
            with django_assert_num_queries(queries):
                pushed = readers[0](pages)
            assert pushed == [version_reader(path)() for path in paths]


@pytest.mark.django_db
def test_a_page_that_does_not_exist_has_no_version():
    for path in ("/events/9999/entries/1/", "/matches/9999/table/position/"):
        versions_of, ids = pushed_page(path)
        assert versions_of([ids]) == [None]
    for path in ("/nowhere/", "/events/1/desk/", f"/matches/{2**63}/table/position/"):
        assert pushed_page(path) is None


@pytest.mark.django_db
def test_another_server_says_that_it_has_no_stream(day, client):
    assert client.get(f"{day(2).entry('Ana').get_absolute_url()}?stream").status_code == 204


class Phone:
    """It goes away after so many events."""

    def __init__(self, takes):
        self.takes, self.heard = takes, []

    def response_stream(self, status, headers):
        return self

    async def send_str(self, text):
        if len(self.heard) == self.takes:
            raise ProtocolClosed
        self.heard.append(text)


def heard(readings, takes=99):
    """Streams a page whose version is each of these in turn."""
    phone, left, all_streams = Phone(takes), iter(readings), streams.Streams(polls.LoopDatabase())

    def versions_of(pages):
        if isinstance(reading := next(left), Exception):
            raise reading
        return [reading]

    with ThreadPoolExecutor(1) as thread:  # Playwright may have an event loop in this one.
        thread.submit(asyncio.run, all_streams.send(phone, versions_of, {})).result(20)
    assert all_streams.has_room
    return phone.heard


@pytest.fixture
def quick_streams(monkeypatch):
    monkeypatch.setattr(streams, "READ_SECONDS", 0.001)
    monkeypatch.setattr(streams, "MOST_STREAMS", 1)


@pytest.mark.parametrize("end", [None, OperationalError("connection refused")])
def test_each_change_is_sent_until_the_page_or_the_database_has_gone(quick_streams, end):
    assert heard([0, 0, 1, 1, 5, end]) == ["data: 0\n\n", "data: 1\n\n", "data: 5\n\n"]


def test_repeats_find_out_that_the_phone_has_gone(quick_streams, monkeypatch):
    monkeypatch.setattr(streams, "REPEAT_SECONDS", 0)
    assert heard([7] * 99, takes=2) == ["data: 7\n\n"] * 2
