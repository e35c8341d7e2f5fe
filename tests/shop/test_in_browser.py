"""The shop's pages on a phone, by plain HTTP, under a long name and the hardest colour."""

from playwright.sync_api import expect

from accounts.actors import SYSTEM
from cards.services.playtests import open_playtest
from tests.cards.making import HERD, bring, picture, set_of
from tests.fixtures.browser import assert_usable


def test_a_shop_posts_its_results_and_a_playtester_builds_a_deck(visit, brand, day, administrator):
    brand(name="The Dragon's Hoard of Dice and Cards", logo=picture((600, 100)))
    event = day(4)
    event.play()
    page = visit("/shop/", administrator, phone=True)
    page.get_by_label("Pick the colour").fill("#ffff00")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_label("Colour", exact=True)).to_have_value("#ffff00")
    assert_usable(page)
    page.emulate_media(color_scheme="dark")
    page.goto("/events/calendar/")
    assert_usable(page)

    page.goto(f"/events/{event.pk}/share/")
    message = page.get_by_label("The message").input_value()
    page.get_by_role("button", name="Copy the message").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()

    bring(HERD, draft=True)
    page.goto(f"/link/playtest/{open_playtest(set_of().pk, by=SYSTEM).playtest_secret}/deck/")
    listed = page.get_by_label("The list")
    listed.press("Control+V")
    expect(listed).to_have_value(message)
    listed.fill("2 Camel")
    for count in (1, 2):
        page.get_by_role("button", name="Bison").click()
        expect(listed).to_have_value(f"2 Camel\n{count} Bison\n")
    page.reload()
    page.get_by_role("button", name="New hand").click()
    expect(page.locator("#opening .card")).to_have_count(4)


def test_an_events_file_prints_with_the_shops_name(visit, brand, day, client):
    brand(name="The Keep")
    saved = client.get(f"/events/{day(2).pk}/share/event.html").text
    page = visit("/healthz")
    page.goto("about:blank")
    page.set_content(saved)
    page.emulate_media(media="print")
    expect(page.get_by_text("The Keep")).to_be_visible()
