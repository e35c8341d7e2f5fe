"""23 players in a shop: one laptop, one projector, and phones on a poor network."""

import re
from time import time

import pytest
from playwright.sync_api import expect

from matches.models import Result
from tests.fixtures.browser import assert_usable
from tests.fixtures.events import NAMES
from tests.tournaments.screens import follow, key_slips, press, publish, shows, standings_on
from tournaments.services import announcements, clock
from tournaments.services.conduct import penalise
from tournaments.services.manual_pairing import swap_entries
from tournaments.services.results import withdraw_table
from tournaments.services.rounds import take_back_round

pytestmark = pytest.mark.django_db(transaction=True)


def report(phone, outcome, score):
    """Three taps."""
    phone.get_by_text("Report the result").tap()
    phone.get_by_role("group", name=outcome).get_by_text(score).tap()
    phone.get_by_role("button", name="Send").tap()


def key_the_rest(desk, friday):
    tables = friday.round.pairings.exclude(match=None)
    key_slips(desk, [table.table for table in tables if table.in_play])
    shows(desk, f"{len(tables)} of {len(tables)} result")


def test_the_23_player_day(visit, day):
    friday = day(cut_size=4, planned_rounds=4)
    base = f"/events/{friday.pk}/"
    desk = visit(f"{base}players/", friday.by)
    desk.on("dialog", lambda dialog: dialog.accept())
    desk.get_by_label("Names").fill("\n".join(NAMES[2:22]))
    press(desk, "Enter these names")
    ana, ben = (visit(f"{base}join/", phone=True, dark=dark) for dark in (False, True))
    for phone, name in ((ana, "Ana"), (ben, "Ben")):
        phone.get_by_label("Your name").fill(name)
        press(phone, "Count me in")
        shows(phone, "You are in")
    shows(desk, "22 playing")

    # Round 1: a table by hand, a late entry, and a report with the network down.
    follow(desk, "On to round 1")
    press(desk, "Pair by hand")
    for name in ("Ana", "Ben"):
        desk.get_by_role("checkbox", name=f"{name} 0", exact=True).check()
    press(desk, "Seat together")
    publish(desk, "Pair the rest")
    shows(ana, "against Ben")
    expect(ben.get_by_role("timer")).to_have_text(re.compile(r"4\d:\d\d"))
    wall = visit(f"{base}projector/", dark=True)
    expect(wall.locator(".flow li:visible").first).to_have_text("1Anav Ben")
    wall.close()

    follow(desk, "Players")
    desk.get_by_label("Names").fill("Wren")
    press(desk, "Enter these names")
    shows(desk, "23 playing")
    follow(desk, "Desk")

    ana.context.set_offline(True)
    report(ana, "I won", "2–1")
    shows(ana, "Unsent: I won, 2–1.")
    expect(ana.get_by_text("Report the result")).to_be_hidden()
    assert not Result.objects.exists()
    ana.context.set_offline(False)
    shows(ben, "Ana wins 2–1?")
    assert_usable(ben)
    ben.get_by_role("button", name="Yes, confirm").tap()
    shows(ana, "The result is confirmed.")
    assert [result.status for result in Result.objects.order_by("pk")] == ["reported", "confirmed"]
    key_the_rest(desk, friday)
    first = friday.round

    # Round 2: a judge call, an extension and a dispute.
    publish(desk, "Pair round 2")
    table = friday.table("Ana")
    (rival,) = (entry.name for entry in table.entries if entry.name != "Ana")
    other = visit(f"{base}me/", friday.actor(rival), phone=True)
    shows(ana, f"against {rival}")
    press(ana, "Call a judge")
    shows(desk, f"Table {table.table} called a judge")
    follow(desk, f"Table {table.table}")
    press(desk, "Answered")
    desk.get_by_label("Extra minutes").fill("5")
    press(desk, "Extend")
    shows(other, "with 5 extra minutes")
    follow(desk, "Desk")
    report(ana, "I won", "2–0")
    press(other, "No, that is wrong")
    shows(ana, "The organiser has been told")
    shows(desk, f"Table {table.table} disagrees")
    assert_usable(desk)
    follow(desk, "Settle it")
    desk.get_by_role("button", name="Ana wins 2–1").click()
    shows(other, "The result is confirmed.")
    other.close()
    follow(desk, "Desk")
    key_the_rest(desk, friday)

    # Round 3: two drops, and a slip that is keyed wrongly and put right.
    ben.on("dialog", lambda dialog: dialog.accept())
    press(ben, "Drop out")
    shows(ben, "Ben has dropped.")
    ben.close()
    publish(desk, "Pair round 3")
    assert sum(map(len, friday.seating())) == 22
    key_slips(desk, [1, 2], "A")
    key_slips(desk, [1], "D")
    shows(desk, "Key 1D again to correct it.")
    key_slips(desk, [1], "D")
    expect(desk.locator("#tape li").first).to_have_class("good")
    assert friday.round.pairings.get(table=1).score.wins == (0, 2)
    leaver = friday.round.pairings.get(table=11).entries[1]
    key_slips(desk, [11], "-2")
    shows(desk, f"This would drop {leaver}")
    key_slips(desk, [11], "-2")
    shows(desk, f"{leaver} has dropped.")
    key_the_rest(desk, friday)

    # Round 4: round one's result is corrected, and the tables stay.
    publish(desk, "Pair round 4")
    before, seating = friday.points(), friday.seating()
    follow(desk, "Pairings")
    desk.get_by_role("navigation", name="Rounds").get_by_role("link", name="1").click()
    desk.locator("tr", has_text="Ben").get_by_role("link", name="Ana wins 2–1").click()
    desk.get_by_role("button", name="Ben wins 2–1").click()
    expect(desk.get_by_role("button", name="Ben wins 2–1")).to_have_attribute(
        "aria-pressed", "true"
    )
    assert friday.points() == before | {"Ana": before["Ana"] - 3, "Ben": before["Ben"] + 3}
    assert friday.seating() == seating
    expect(ana.locator("li", has_text=str(first))).to_contain_text("Lost 1–2")
    follow(desk, "Desk")
    key_the_rest(desk, friday)

    follow(ana, "Standings")
    shown = {name.split()[0]: int(row[0]) for name, row in standings_on(ana).items()}
    assert list(shown.items()) == list(friday.points().items())
    assert len(shown) == 23
    ana.locator("tr.mine .figure").nth(1).tap()
    expect(ana.get_by_role("dialog")).to_contain_text("The mean of 4")
    ana.close()

    for step in ("Pair the top 4", "Pair round 6"):
        publish(desk, step)
        key_the_rest(desk, friday)
    desk.keyboard.press("Enter")
    desk.keyboard.press("Enter")
    follow(desk, "See the results")
    top_seed = next(name for name in shown if friday.entry(name).active)
    expect(desk.locator(".podium a").first).to_have_text(top_seed)
    follow(desk, "Log")
    desk.get_by_label("Search the log").fill("corrected")
    press(desk, "Search")
    expect(desk.locator(".log li")).to_contain_text(["Ben", "corrected from 2–0"])


def test_the_projector_pages_by_itself_until_everyone_has_been_shown(visit, day):
    names = [f"Player {number:02}" for number in range(40)]
    friday = day(names)
    friday.pair()
    wall = visit("/healthz")
    wall.clock.install()
    wall.goto(f"/events/{friday.pk}/projector/")
    wall.clock.pause_at(time() + 3600)
    pages = {}
    for _ in range(2):
        shown = wall.locator(".flow li:visible")
        expect(shown.last).to_be_in_viewport(ratio=1)
        pages[wall.locator(".caption").inner_text()] = shown.locator("span").all_inner_texts()
        wall.clock.fast_forward(10_000)
    assert [name for caption in sorted(pages) for name in pages[caption]] == names


def test_long_names_push_no_row_round_or_clock_off_the_projector(visit, day):
    long = "The Northern Regional Championship Qualifier of the Winter Season"
    for each in (day([f"Player {n:02}" for n in range(36)], name=long), day(2, name=long)):
        clock.start_clock(each.pair().pk, by=each.by)
        announcements.announce(each.pk, "Lunch is in the car park. " * 7, by=each.by)
    wall = visit("/events/projector/")
    for part in (".flow li", "h1 span", ".other-clocks .clock", "footer p"):
        expect(wall.locator(f".screen {part}:visible").last).to_be_in_viewport(ratio=1)


def test_a_slip_keyed_offline_is_refused_after_a_swap(visit, day):
    friday = day(4)
    round = friday.pair("Ana Ben", "Cleo Dev")
    desk = visit(f"/events/{friday.pk}/desk/", friday.by)
    desk.context.set_offline(True)
    key_slips(desk, [1])
    shows(desk, "Unsent: slip 1A")
    swap_entries(round.pk, friday.entry("Ben").pk, friday.entry("Cleo").pk, by=friday.by)
    desk.context.set_offline(False)
    shows(desk, f"1A was not entered. Table 1 is now {friday.table('Ana').names}")
    assert not Result.objects.exists()

    # Ticks outlast a change elsewhere in the event, and the buttons name what the desk now shows.
    take_back_round(round.pk, by=friday.by)
    for name in ("Ben", "Cleo"):
        desk.get_by_role("checkbox", name=name).check()
    penalise(friday.entry("Dev").pk, "game_loss", "Late", by=friday.by)
    shows(desk, "waiting for their next table")
    with desk.expect_navigation():
        press(desk, "Swap these two")
    assert frozenset(["Ana", "Ben"]) in friday.seating(round)


def test_the_desk_moves_a_table_between_its_lists_and_keeps_the_others(visit, day):
    friday = day(8)
    friday.pair("Ana Ben", "Cleo Dev", "Elif Finn", "Gus Hana")
    desk = visit(f"/events/{friday.pk}/desk/", friday.by)

    def expect_tables(out, done):
        expect(desk.locator("#tables-in .table-no")).to_have_text(list(done), timeout=10_000)
        expect(desk.locator("#tables-out .table-no")).to_have_text(list(out))

    friday.score("Elif", 2, 0)
    expect_tables("124", "3")
    key_slips(desk, [1])
    expect_tables("24", "13")
    withdraw_table(friday.table("Elif").pk, by=friday.by)
    expect_tables("234", "1")
