"""The short cut for polls gives the answer that Django would have given."""

import pytest
from django.db import OperationalError, connection

from server.polls import LoopDatabase, is_up_to_date
from tournaments.selectors.versions import entry_version, event_version

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite_too]


def answerer(url, database=None):
    path, _, query = url.partition("?")
    return "short cut" if is_up_to_date(path, query, database or LoopDatabase()) else "Django"


def test_a_poll_takes_the_short_cut_until_its_page_changes(day, client, django_assert_num_queries):
    friday = day(4)
    friday.pair()
    entry, match = friday.entry("Ana"), friday.table("Ana").match
    polls = [
        f"{entry.get_absolute_url()}?v={entry_version(friday.pk, entry.pk)}",
        f"{match.get_absolute_url()}table/position/?v={match.version}",
        f"/events/{friday.pk}/desk/?v={event_version(friday.pk)}",
    ]
    for poll in [*polls, f"/events/{friday.pk}/rounds/1/?by=name&v={event_version(friday.pk)}"]:
        assert (answerer(poll), client.get(poll).status_code) == ("short cut", 204)
    with django_assert_num_queries(len(polls)):
        assert set(map(answerer, polls)) == {"short cut"}
    friday.score("Ana", 2, 0)
    assert set(map(answerer, polls)) == {"Django"}


@pytest.mark.parametrize(
    "path", ["/nowhere/", "/decks/1/", f"/matches/{10**30}/", f"/events/{10**30}/", "/matches/1/"]
)
def test_any_other_address_is_left_to_django(path, client):
    assert answerer(f"{path}?v=1") == "Django"
    assert client.get(f"{path}?v=1").status_code == 404


def test_with_the_database_down_it_is_left_to_django_for_a_while(monkeypatch):
    def fail(*_):
        raise OperationalError("connection refused")

    database, closed = LoopDatabase(), []
    monkeypatch.setattr(connection, "close_if_unusable_or_obsolete", lambda: closed.append(True))
    with connection.execute_wrapper(fail):
        assert [answerer("/events/1/?v=0", database) for _ in range(2)] == ["Django", "Django"]
    assert closed == [True]
