"""A championship over two days, with a side event, from the first entry to the final report."""

import pytest
from playwright.sync_api import expect

from tests.fixtures.browser import assert_usable
from tests.fixtures.events import NAMES, Day
from tests.tournaments.screens import follow, key_slips, press, publish, shows, standings_on
from tournaments.models import Event

pytestmark = pytest.mark.django_db(transaction=True)


def make_event(desk, name, names, **settings):
    desk.goto("/events/new/mythrel/")
    for section in ("Rounds", "Entry"):
        desk.locator("summary", has_text=section).click()
    for field, value in {"name": name, **settings}.items():
        desk.locator(f"#id_{field}").fill(str(value))
    press(desk, "Make the event")
    desk.get_by_label("Names").fill("\n".join(names))
    press(desk, "Enter these names")
    return desk.url.removesuffix("players/")


def finish_round(desk, *tables):
    key_slips(desk, tables)
    shows(desk, f"{len(tables)} of {len(tables)} result")


def finish_round_with_a_loss(desk, table, loser):
    key_slips(desk, [table.table], "D" if table.entries[0].name == loser else "A")
    key_slips(desk, {1, 2, 3, 4} - {table.table})
    shows(desk, "4 of 4 results")


def advance(desk, top):
    desk.get_by_text("More").click()
    follow(desk, "Advance the best to day two")
    desk.get_by_label("How many advance").fill(str(top))
    press(desk, "Preview")
    shows(desk, f"{top} advance, and {8 - top} do not")
    press(desk, f"Advance these {top}")
    shows(desk, f"{top} play on")


def test_two_days_with_a_side_event(visit, organiser, person, slow_play):
    jude, desk = person("Jude"), visit("/events/", organiser)
    desk.on("dialog", lambda dialog: dialog.accept())
    prizes = "1st: The cup\nTop 4: Six packs\n5th-8th: A promo"
    main = make_event(desk, "Winter Open", NAMES[1:8], planned_rounds=3, cut_size=2, prizes=prizes)
    ana = visit(f"{main}join/", phone=True)
    ana.get_by_label("Your name").fill("Ana")
    press(ana, "Count me in")
    follow(desk, "Settings")
    desk.locator("#id_staff-name").fill("Jude")
    press(desk, "Add to the staff")

    # Day one: a judge takes a call, gives a warning, and makes an announcement.
    follow(desk, "Desk")
    publish(desk, "Pair round 1")
    judge = visit(f"{main}judging/", jude, phone=True)
    judge.on("dialog", lambda dialog: dialog.accept())
    press(ana, "Call a judge")
    shows(ana, "No judge has taken your call yet")
    press(judge, "I'll take it")
    shows(ana, "Jude has taken your call")
    press(judge, "Answered")
    judge.get_by_label("Tell the room").fill("Day two starts at ten")
    press(judge, "Announce")
    shows(ana, "Day two starts at ten")
    judge.goto(f"{ana.url}manage/")
    judge.get_by_label("Infraction").select_option(label="Slow play")
    press(judge, "Give the penalty")
    shows(judge, "Warning")
    judge.close()
    winter = Day(Event.objects.get(), organiser)
    finish_round_with_a_loss(desk, winter.table("Ana"), "Ana")
    publish(desk, "Pair round 2")
    finish_round_with_a_loss(desk, winter.table("Ana"), "Ana")

    advance(desk, 6)
    press(desk, "Undo")
    expect(desk.locator("#advanced")).to_be_hidden()
    advance(desk, 4)
    follow(desk, "Standings")
    order = list(standings_on(desk))
    desk.get_by_role("link", name=order[4], exact=True).click()
    shows(desk, "They keep 5th place")
    shows(ana, "Your prize: A promo. Collect it at the desk.")
    ana.close()

    # Day two: the side event takes those who are out, and one who is not.
    follow(desk, "Desk")
    publish(desk, "Pair round 3")
    side_desk = visit("/events/", organiser)
    side_desk.on("dialog", lambda dialog: dialog.accept())
    make_event(side_desk, "Sunday Side", order[3:], planned_rounds=1)
    press(side_desk, "Enter them")
    follow(side_desk, "On to round 1")
    press(side_desk, "Pair round 1")
    shows(side_desk, "Tables 1 and 2 are also in Winter Open")
    follow(side_desk, order[3])
    press(side_desk, "Drop")
    follow(side_desk, "Desk")
    press(side_desk, "Start at table 11")
    expect(side_desk.locator(".clash")).to_have_count(0)
    publish(side_desk, "Pair again")

    wall = visit("/events/projector/", dark=True)
    expect(wall.locator("h1:visible")).to_have_text("Winter Open · Round 3")
    expect(wall.locator(".other-clocks:visible")).to_contain_text("Sunday Side 4")
    wall.keyboard.press("ArrowRight")
    expect(wall.locator("h1:visible")).to_have_text("Sunday Side · Round 1")
    assert set(wall.locator(".table-no:visible").all_inner_texts()) == {"11", "12"}
    finish_round(side_desk, 11, 12)
    press(side_desk, "Finish the event")
    expect(wall.locator("h1:visible")).to_have_text("Round 3")
    wall.close()
    side_desk.close()

    # The end.
    finish_round(desk, 1, 2)
    publish(desk, "Pair the top 2")
    finish_round(desk, 1)
    press(desk, "Finish the event")
    follow(desk, "Hand out the prizes")
    shows(desk, "8 prizes to hand out")
    press(desk, f"Hand out to {order[4]}")
    shows(desk, "7 prizes to hand out")
    follow(desk, "Final report")
    rows = desk.locator("section", has=desk.get_by_role("heading", name="Places")).locator("tr")
    expect(rows.nth(1)).to_contain_text("The cup not collected")
    expect(rows.nth(5)).to_contain_text("A promo handed out")
    assert rows.locator("th[scope=row]").all_inner_texts()[4:] == [
        f"{name} did not advance" for name in order[4:]
    ]
    expect(desk.locator("#penalties")).to_contain_text("Slow play")
    assert_usable(desk)
    follow(desk, "The public copy")
    expect(desk.locator("#penalties")).to_have_count(0)
    expect(desk.locator(".facts")).to_contain_text("Jude")
