"""Running an event again, and its regulars."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.core.exceptions import ValidationError
from django.utils import timezone

from accounts.actors import SYSTEM
from accounts.services.bans import ban_player
from series.names import name_after, without_number
from series.selectors.next_event import next_time
from series.selectors.regulars import regulars_for
from series.selectors.series import part_of
from series.services.repeating import run_again
from tests.fixtures.forms import fields_of
from tests.fixtures.people import api_for, client_for
from tournaments.local_times import by_the_clock
from tournaments.models import Event
from tournaments.services import events, fees

BERLIN = ZoneInfo("Europe/Berlin")


def on_the_clock(moment):
    return f"{moment.astimezone(BERLIN):%a %d %b %H:%M %Z}"


def test_a_copy_has_the_settings_and_staff_but_no_entries_and_no_open_lists(day, judge):
    source = day(4, best_of=1, cap=12, fee=5, currency="€", needs_check_in=False, about="Upstairs")
    events.add_staff(source.pk, "Jude", "judge", by=source.by)
    fees.mark_paid(source.entry("Ana").pk, by=source.by)
    source.play()
    events.finish_event(source.pk, open_lists=True, by=source.by)
    (copy,) = run_again(source.pk, regulars=[[source.actor("Ana").player_id]], by=source.by)
    copy.refresh_from_db()
    before, after = events.settings_of(source.event), events.settings_of(copy)
    assert {name for name in before if before[name] != after[name]} == {"starts_at", "lists_open"}
    assert (copy.status, copy.seed == source.event.seed, part_of(copy)) == ("open", False, None)
    assert list(map(str, copy.staff.all())) == ["Olga, organiser", "Jude, judge"]
    assert [(entry.name, entry.paid_at) for entry in copy.entries.all()] == [("Ana", None)]


@pytest.mark.parametrize(
    ("first", "expected"),
    [
        (
            datetime(2040, 3, 18, 19, tzinfo=BERLIN),
            [
                ("Sun 25 Mar 19:00 CEST", "Sat 24 Mar 20:00 CET", "Sun 25 Mar 18:00 CEST"),
                ("Sun 01 Apr 19:00 CEST", "Sat 31 Mar 20:00 CEST", "Sun 01 Apr 18:00 CEST"),
            ],
        ),
        (
            datetime(2040, 10, 21, 19, tzinfo=BERLIN),
            [
                ("Sun 28 Oct 19:00 CET", "Sat 27 Oct 20:00 CEST", "Sun 28 Oct 18:00 CET"),
                ("Sun 04 Nov 19:00 CET", "Sat 03 Nov 20:00 CET", "Sun 04 Nov 18:00 CET"),
            ],
        ),
    ],
)
def test_local_times_survive_daylight_saving(day, settings, first, expected):
    settings.TIME_ZONE = BERLIN.key
    source = day(starts_at=first, deck_deadline=first - timedelta(hours=23))
    copies = run_again(source.pk, weeks=2, by=source.by)
    times = [(each.starts_at, each.deck_deadline, each.check_in_opens_at) for each in copies]
    assert [tuple(map(on_the_clock, own)) for own in times] == expected


def test_an_hour_that_the_clocks_skip_moves_only_that_week(day, settings):
    settings.TIME_ZONE = BERLIN.key
    source = day(starts_at=datetime(2040, 3, 11, 2, 30, tzinfo=BERLIN))
    copies = run_again(source.pk, weeks=3, by=source.by)
    assert [on_the_clock(copy.starts_at)[11:16] for copy in copies] == ["02:30", "03:30", "02:30"]


def test_the_next_time_is_the_first_coming_week_that_the_series_has_free(day):
    source = day(name="League, week 9", starts_at=timezone.now() - timedelta(days=30))
    copies = run_again(source.pk, weeks=2, series="League", by=source.by)
    assert [copy.name for copy in copies] == ["League, week 10", "League, week 11"]
    assert round((copies[0].starts_at - source.event.starts_at) / timedelta(days=1)) == 35
    assert part_of(source.event).series == part_of(copies[1]).series
    name, starts_at = next_time(source.event)
    days = round((starts_at - copies[1].starts_at) / timedelta(days=1))
    assert (name, days) == ("League, week 12", 7)
    week_before = by_the_clock(copies[0].starts_at, -timedelta(weeks=1))
    with (
        timezone.override(UTC),
        pytest.raises(ValidationError, match="already has League, week 10"),
    ):
        run_again(source.pk, starts_at=week_before, weeks=2, by=source.by)
    assert Event.objects.count() == 3


@pytest.mark.parametrize(
    ("name", "following", "series"),
    [
        ("League, Week 09", "League, Week 10", "League"),
        ("Draft #3 2040", "Draft #4 2040", "Draft 2040"),
        ("Friday 13", "Friday 13", "Friday 13"),
        ("Top 8 night 2040", "Top 8 night 2040", "Top 8 night 2040"),
        ("Week 1", "Week 2", "Week 1"),
    ],
)
def test_only_the_number_of_a_week_counts_on(name, following, series):
    assert (name_after(name, 1), without_number(name)) == (following, series)


def test_regulars_are_those_of_the_series_who_can_still_enter(league, day):
    made = league()
    made.week("Ana Ben", "Cleo")
    last = made.week("Dev Ben", "Elif")
    day(["Zed", "Yan"]).play()
    ban_player(last.actor("Elif").player_id, "Rude", by=SYSTEM)
    (coming,) = run_again(last.pk, regulars=[[last.actor("Dev").player_id]], by=made.by)
    offered = [(each.name, each.events) for each in regulars_for(coming)]
    assert offered == [("Ben", 2), ("Ana", 1), ("Cleo", 1)]


def test_regular_teams_are_ticked_together_and_the_cap_holds(day):
    names = ["Ana & Ben", "Cleo & Dev", "Elif & Finn"]
    source = day(names, game="myth", team_size=2, cap=2)
    client, url = client_for(source.by), f"/events/{source.pk}/again/"
    page = client.get(url)
    teams = [key for key, _ in page.context["form"].fields["regulars"].choices]
    assert len(teams) == 2
    client.post(url, fields_of(page, "weeks") | {"regulars": teams})
    assert [entry.name for entry in Event.objects.first().entries.all()] == names[:2]


def test_a_refused_repeat_makes_nothing(day):
    source = day(2)
    api, url = api_for(source.by), f"/api/v1/events/{source.pk}/again/"
    for body in {"regulars": [[987654]]}, {"starts_at": "9999-12-31T12:00Z"}, {"weeks": 53}:
        assert api.post(url, {"weeks": 3, "series": "New", **body}).status_code == 400
    assert (Event.objects.count(), part_of(source.event)) == (1, None)
