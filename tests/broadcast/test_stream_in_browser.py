"""A streamer, a player's phone and OBS."""

from playwright.sync_api import expect

from broadcast.services import links
from tests.broadcast.shows import begin
from tests.fixtures.browser import assert_usable


def test_the_overlay_follows_a_phone_through_an_outage(visit, day):
    friday = day(4)
    friday.pair("Ana Ben", "Cleo Dev")
    obs, desk = (
        visit(f"/events/{friday.pk}/overlay/"),
        visit(f"/events/{friday.pk}/stream/", friday.by),
    )
    assert obs.evaluate("getComputedStyle(document.body).backgroundColor") == "rgba(0, 0, 0, 0)"
    assert obs.locator("body").inner_text() == ""
    assert_usable(desk)
    desk.get_by_role("button", name="Feature table 2").click()

    phone = visit(friday.entry("Cleo").get_absolute_url(), friday.actor("Cleo"), phone=True)
    phone.get_by_role("link", name="Count here").click()
    own, shown = phone.get_by_role("region", name="Cleo"), obs.locator(".side", has_text="Cleo")
    own.get_by_role("button", name="−5").tap()
    expect(shown.locator(".total b")).to_have_text("30")
    assert_usable(phone)

    for page in (phone, obs):
        page.context.set_offline(True)
    phone.get_by_text("The game is over").tap()
    phone.get_by_role("button", name="Cleo won").tap()
    for _ in range(3):
        own.get_by_role("button", name="−1").tap()
    expect(own.locator("output")).to_have_text("32")
    expect(phone.get_by_text("Keep counting")).to_be_visible()
    for page in (phone, obs):
        page.context.set_offline(False)
    expect(shown.locator(".total b")).to_have_text("32")
    expect(shown.get_by_role("img", name="Games won: 1")).to_be_visible()
    expect(phone.get_by_text("Keep counting")).to_be_hidden()
    expect(own.locator("output")).to_have_text("32")


def test_the_casters_board_follows_late_and_goes_with_its_link(visit, day, samples, laptop):
    samples("challenge")
    online = day(2, game="challenge", mode="dealt")
    online.pair()
    link, path = links.make_link(online.pk, table=online.table("Ana").pk, by=online.by)
    playing = begin(online, online.table("Ana"))
    laptop.wait(600)
    caster = visit(path)
    expect(caster.get_by_role("heading", name="Ben’s hand")).to_be_visible()
    assert_usable(caster)
    playing.enter(f"{playing.state.seats[0].name}: draw")
    laptop.wait(600)
    expect(caster.locator(".log")).to_contain_text("draws a card")
    links.end_link(online.pk, link.pk, by=online.by)
    expect(caster.get_by_role("heading", name="Page not found")).to_be_visible()
