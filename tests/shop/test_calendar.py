import re
from datetime import UTC, datetime, timedelta

import icalendar
import pytest
from django.utils import timezone

from tests.fixtures.people import api_for
from tournaments.models import Event
from tournaments.selectors import calendar


def entries(response):
    assert response["Content-Type"] == "text/calendar; charset=utf-8"
    return icalendar.Calendar.from_ical(response.content).walk("VEVENT")


def days_with_events(client, **query):
    days = client.get("/events/calendar/", query).context["days"]
    return {day.date.day: [event.name for event in day.events] for day in days if day.events}


def test_an_event_is_on_its_day_in_the_halls_zone(day, client, settings):
    settings.TIME_ZONE = "America/Los_Angeles"
    day(name="Late", starts_at=datetime(2031, 4, 1, 3, tzinfo=UTC))
    day(name="Other", game="mon", starts_at=datetime(2031, 3, 1, 8, tzinfo=UTC))
    assert days_with_events(client, month="2031-03") == {1: ["Other"], 31: ["Late"]}
    assert days_with_events(client, month="2031-03", game="mon") == {1: ["Other"]}
    assert days_with_events(client, month="2031-04") == {}
    assert "20:00 PDT" in client.get("/events/calendar/?month=2031-03").text
    listed = api_for().get("/api/v1/calendar/?month=2031-03").data["results"]
    assert [event["name"] for event in listed] == ["Other", "Late"]


@pytest.mark.parametrize("month", ["0001-01", "9999-12", "soon"])
def test_a_month_that_cannot_be_shown_is_this_one(db, client, month):
    shown = client.get("/events/calendar/", {"month": month}).context["month"]
    assert shown.first == timezone.localdate().replace(day=1)
    assert api_for().get("/api/v1/calendar/", {"month": month}).status_code == 400


def test_the_feed_gives_the_right_moment_on_both_sides_of_a_change_of_clocks(day, client, settings):
    settings.TIME_ZONE = "Europe/London"
    for date in (18, 31):
        day(starts_at=datetime(2131, 3, date, 19, tzinfo=timezone.get_default_timezone()))
    starts = re.findall(r"DTSTART:(\w+)", client.get("/events/calendar.ics").text)
    assert starts == ["21310318T190000Z", "21310331T180000Z"]


def test_an_event_keeps_its_uid_through_edits_and_addresses(day, client):
    event, other = day(), day(game="mon")
    [before] = entries(client.get(f"/events/{event.pk}/event.ics"))
    Event.objects.filter(pk=event.pk).update(name="New", starts_at=timezone.now() + timedelta(9))
    feed = api_for().get("/api/v1/calendar.ics", HTTP_HOST="10.0.0.9", HTTP_ACCEPT="text/calendar")
    uids = {str(entry["summary"]): entry["uid"] for entry in entries(feed)}
    assert uids["New"] == before["uid"] != uids[other.event.name]
    assert len(entries(client.get("/events/calendar.ics?game=mon"))) == 1
    assert client.get("/events/calendar.ics?game=chess").status_code == 400


def test_typed_text_stays_in_its_field(day, brand, client):
    about = "One; two, three\r\nEND:VEVENT\rBEGIN:VEVENT\x07 " + "長" * 80
    brand(name="Dice, Cards; Tea")
    day(name="Zoë's; cup, too", about=about, planned_rounds=4, round_minutes=35, cut_size=4)
    response = client.get("/events/calendar.ics")
    [entry] = entries(response)
    assert (entry["summary"], entry["location"]) == ("Zoë's; cup, too", "Dice, Cards; Tea")
    assert "One; two, three\nEND:VEVENTBEGIN:VEVENT " + "長" * 80 in entry["description"]
    assert entry.decoded("duration") == timedelta(minutes=6 * 45)
    assert max(map(len, response.content.split(b"\r\n"))) <= 75


def test_the_feed_keeps_the_nearest_events_of_a_long_history(db, client, monkeypatch):
    monkeypatch.setattr(calendar, "MAX_PAST", 2)
    monkeypatch.setattr(calendar, "MAX_COMING", 2)
    Event.objects.bulk_create(
        Event(name=str(n), game="mon", starts_at=timezone.now() + timedelta(n))
        for n in (-400, -3, -2, -1, 1, 2, 3)
    )
    names = [entry["summary"] for entry in entries(client.get("/events/calendar.ics"))]
    assert names == ["-2", "-1", "1", "2"]
