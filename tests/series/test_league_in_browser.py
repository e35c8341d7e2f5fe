"""Three weeks of a league at one laptop, with a correction and a final."""

import pytest
from playwright.sync_api import expect

from tests.fixtures.browser import assert_usable
from tests.fixtures.events import Day
from tests.tournaments.screens import follow, key_slips, press, publish, shows
from tournaments.models import Event

pytestmark = pytest.mark.django_db(transaction=True)

#: Whoever is earlier here wins.
STRENGTH = ["Ana", "Ben", "Cleo", "Dev", "Elif"]


def play(desk, event, button):
    """Publish a round, and key in its slips."""
    publish(desk, button)
    tables = list(event.round.pairings.exclude(match=None))
    for table in tables:
        first, second = (STRENGTH.index(entry.name) for entry in table.entries)
        key_slips(desk, [table.table], "A" if first < second else "D")
    shows(desk, f"{len(tables)} of {len(tables)} result")


def finish(desk):
    press(desk, "Finish the event")
    expect(desk.get_by_role("link", name="Run again")).to_be_visible()


def play_week(desk, week, tables):
    """One round, with these tables."""
    follow(desk, "On to round 1")
    press(desk, "Pair by hand")
    for name in tables[0].split():
        desk.get_by_role("checkbox", name=f"{name} 0", exact=True).check()
    press(desk, "Seat together")
    play(desk, week, "Pair the rest")
    assert week.seating() == {frozenset(table.split()) for table in tables}
    finish(desk)


def tick(desk, *names):
    for name in names:
        desk.get_by_role("checkbox", name=name).check()


def expect_table(wall, *rows):
    expect(wall.locator(".flow li")).to_have_text([f"{r}{n}{e} played{p}" for r, n, e, p in rows])


def test_three_weeks_of_a_league(visit, day):
    first = day(4, name="Winter League, week 1", planned_rounds=1, fee=5, currency="£")
    desk = visit(f"/events/{first.pk}/settings/", first.by)
    desk.on("dialog", lambda dialog: dialog.accept())

    # Two more weeks, in a new series.
    follow(desk, "Repeat weekly")
    desk.get_by_label("Weeks in a row").fill("2")
    press(desk, "Tick all")
    assert_usable(desk)
    press(desk, "Make the events")
    shows(desk, "Made Winter League, week 2, and 1 more")
    third, second = (Day(event, first.by) for event in Event.objects.all()[:2])
    follow(desk, "Series")
    series = desk.url
    shows(desk, "The table appears when one of the events is finished.")

    follow(desk, "Winter League, week 1")
    follow(desk, "Players")
    press(desk, "Ana has paid")
    shows(desk, "£5 taken (1 × £5). Still to pay: £15, from 3 entries.")
    play_week(desk, first, ["Ana Ben", "Cleo Dev"])

    desk.goto(f"/events/{second.pk}/players/")
    play_week(desk, second, ["Ana Cleo", "Ben Dev"])

    # Dev stays at home, and Elif is new.
    desk.goto(f"/events/{third.pk}/players/")
    follow(desk, "Add regulars")
    tick(desk, "Ana", "Ben", "Cleo")
    press(desk, "Enter those ticked")
    desk.get_by_label("Names").fill("Elif")
    press(desk, "Enter these names")
    play_week(desk, third, ["Ana Elif", "Ben Cleo"])

    # The organiser counts the best two weeks, and breaks ties by matches won.
    desk.goto(f"{series}settings/")
    desk.get_by_label("Best events that count").fill("2")
    desk.get_by_label("Tiebreakers").fill("wins, events")
    assert_usable(desk)
    press(desk, "Save the settings")
    wall = visit(f"{series}projector/", dark=True)
    last = (4, "Dev", 2, 0), (5, "Elif", 1, 0)
    expect_table(wall, (1, "Ana", 3, 6), (2, "Ben", 3, 6), (3, "Cleo", 3, 3), *last)

    # A slip of week 1 was wrong: Ben beat Ana.
    desk.goto(first.table("Ana").get_absolute_url())
    desk.get_by_role("button", name="Ben wins 2–1").click()
    shows(desk, "Ben wins 2–1")
    expect(wall.locator(".flow li").first).to_contain_text("Ben", timeout=10_000)
    expect_table(wall, (1, "Ben", 3, 6), (2, "Ana", 3, 6), (3, "Cleo", 3, 3), *last)
    wall.close()

    # Dev cannot come to the final, so Elif plays.
    desk.goto(series)
    follow(desk, "Seed a final")
    desk.get_by_role("checkbox", name="Dev").uncheck()
    tick(desk, "Elif")
    assert_usable(desk)
    press(desk, "Make the final")
    follow(desk, "On to round 1")
    final = Day(Event.objects.get(name="Winter League final"), first.by)
    play(desk, final, "Pair round 1")
    assert final.seating() == {frozenset(["Ben", "Elif"]), frozenset(["Ana", "Cleo"])}
    play(desk, final, "Pair round 2")
    finish(desk)

    phone = visit(series, first.actor("Ana"), phone=True)
    shows(phone, "Ana won Winter League final.")
    shows(phone, "After 3 events")
    assert_usable(phone)
    follow(phone, "2nd, with 6 points")
    shows(phone, "Ben has as many points, and is ahead with more matches won.")
    follow(phone, "Profile")
    expect(phone.get_by_role("list", name="Titles")).to_contain_text("Winter League final")
    assert_usable(phone)
