"""Every tap ends as made, asked or refused, in view, whatever the network does."""

import pytest
from playwright.sync_api import expect

from accounts.actors import SYSTEM
from tests.cards.making import bring
from tests.fixtures.browser import assert_usable
from tests.fixtures.table import centre_of, go_offline, pick, press, said, tap, told, total

pytestmark = pytest.mark.django_db(transaction=True)
ANA, BEN = 0, 1


def open_phone(visit, table, actor):
    """Returns the page once it has all that it needs to go without the network."""
    page = visit("/healthz", actor, phone=True)
    with page.expect_response("**/sit/"), page.expect_request_finished(lambda r: "names" in r.url):
        page.goto(table.url)
    return page


def play_offline(page, name):
    pick(page, name)
    press(page, "Play")


def slow_down(page, milliseconds):
    network = page.context.new_cdp_session(page)
    speeds = {"downloadThroughput": -1, "uploadThroughput": -1}
    network.send("Network.enable")
    network.send(
        "Network.emulateNetworkConditions", {"offline": False, "latency": milliseconds, **speeds}
    )
    return network


def test_moves_made_with_the_network_down_wait_and_count_once(visit, playing, ana, ben):
    table = playing("mythrel", ana, ben)
    table.enter("Ana: play Ember Whelp")
    page = open_phone(visit, table, ana)
    go_offline(page)
    tap(page, "Ember Whelp", "Ben")
    press(page, "End turn")
    play_offline(page, "Moor Giant")
    press(page, "End turn")
    page.locator("#unsent summary").click()
    expect(page.locator("#unsent .badge:visible")).to_have_text(["unsent"] * 4)
    # The first reached the hall after all, and only its answer was lost.
    first = page.evaluate(f"JSON.parse(localStorage['outbox:{table.url}'])[0].fields")
    table.enter(first["line"], key=first["key"])

    page.context.set_offline(False)
    expect(page.locator("#unsent")).to_contain_text("Moor Giant costs 5 mana")
    page.reload()
    assert_usable(page)
    page.get_by_label("The refused move").fill("Ben: play Fen Tick")
    press(page, "Send")
    said(page, "Ben plays Fen Tick.")
    expect(page.locator("#unsent li")).to_have_count(1)
    press(page, "Send")
    expect(page.locator("#unsent")).to_be_hidden()
    assert table.lines[1:] == [
        "Ana: attack Ember Whelp -> Ben", "Ana: end", "Ben: play Fen Tick", "Ben: end",
    ]  # fmt: skip


def test_moves_that_the_other_phone_entered_too_are_held_and_dropped(visit, playing, ana, ben):
    table, cards = playing("battlegrounds", ana, ben), ["Nightmare Tower", "Dread Tower"]
    page = open_phone(visit, table, ana)
    go_offline(page)
    for name in cards:
        play_offline(page, name)
        table.enter(f"Ana: deploy {name}", by=ben)
    page.context.set_offline(False)
    expect(page.locator("#unsent")).to_contain_text("2 to review")
    for left in (1, 0):
        press(page, "Drop")
        expect(page.locator("#unsent li")).to_have_count(left)
    assert len(table.lines) == 2


def test_taps_on_a_total_add_up_and_each_request_is_answered_in_view(visit, playing, ana, ben):
    table = playing("battlegrounds", ana, ben, ladder="events")
    his, hers = open_phone(visit, table, ben), open_phone(visit, table, ana)
    network = slow_down(hers, 300)
    less = centre_of(hers.get_by_role("button", name="One stamina less for Ben"))
    for _ in range(3):
        hers.touchscreen.tap(**less)
    expect(hers.locator(".request")).to_contain_text("−3")
    expect(hers.locator(".request")).to_be_in_viewport(ratio=0.9)
    assert centre_of(hers.get_by_role("button", name="One stamina less for Ben")) == less

    network.detach()
    go_offline(hers)
    for _ in range(2):
        press(hers, "One gold more for Ana")
    press(hers, "End turn")
    hers.context.set_offline(False)
    said(his, "Turn 2: Ben.")
    expect(his.locator(".request p")).to_contain_text(["−3", "+2"])
    assert_usable(his)
    press(his, "Agree")
    expect(total(hers, BEN, "stamina")).to_have_text("17")
    expect(his.locator(".request")).to_have_count(1)
    press(his, "Refuse")
    told(hers, "Ben refused")
    assert table.state.seats[ANA].values["gold"] == 10


def test_any_card_of_a_large_game_is_found_with_the_network_down(visit, playing, ana, ben):
    towers = "".join(f"Zinc Tower {n},fortification,Legion,common\n" for n in range(100, 250))
    bring(f"name,type,faction,rarity\n{towers}", game="battlegrounds")
    table = playing("battlegrounds", ana, ben)
    table.enter("Ben: move Levy Spearman from deck -> field", by=SYSTEM)
    page = open_phone(visit, table, ana)
    go_offline(page)
    play_offline(page, "Zinc Tower 249")
    tap(page, "Levy Spearman")
    press(page, "Defend")
    expect(page.locator("#unsent li span:first-child")).to_have_text(
        ["Ana: play Zinc Tower 249", "Ben: defend Levy Spearman"]
    )


@pytest.mark.parametrize(("key", "button"), [("mythrel", "Keep"), ("challenge", "Draw")])
def test_a_double_tap_does_not_take_the_button_that_comes_next(
    key, button, visit, playing, ana, ben
):
    table = playing(key, ana, ben, mode="dealt")
    first, second = table.state.setup.seats
    if key == "mythrel":
        table.enter(f"{second}: keep")
    page, before = visit("/healthz", ana if first == "Ana" else ben, phone=True), len(table.lines)
    page.clock.install()
    page.goto(table.url)
    place = centre_of(page.get_by_role("button", name=button, exact=True))
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)
    page.mouse.click(**place)
    end_turn = page.get_by_role("button", name="End turn")
    while not end_turn.is_visible():
        page.clock.run_for(5)
    page.mouse.click(**centre_of(end_turn))
    assert page.evaluate(f"localStorage['outbox:{table.url}']") is None
    assert len(table.lines) == before + 1
