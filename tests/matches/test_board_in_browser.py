"""The full card, piles and cosmetics, on the table's own page."""

import re

import pytest
from playwright.sync_api import expect

from realms.models import Inventory
from tests.fixtures.browser import assert_usable

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def table(playing, ana, ben, judge):
    table = playing("mythrel", ana, ben)
    table.enter("Ana: play Ember Whelp", "Ana: force play Flick of Flame -> Ben", by=judge)
    return table


def test_hover_and_focus_show_the_full_card_and_a_pile_stays_open(visit, table, ana):
    page = visit(table.url, ana)
    whelp, full = page.locator('.piece[data-name="Ember Whelp"]'), page.locator(".full-card")
    whelp.hover()
    expect(full).to_contain_text("It can attack in the turn that it arrives.")
    expect(full).to_be_in_viewport(ratio=1)
    page.mouse.move(0, 0)
    expect(full).to_be_hidden()
    whelp.focus()
    expect(full.locator(".card-name")).to_have_text("Ember Whelp")
    expect(whelp).to_have_accessible_description(re.compile("can act.*Swift: It can attack"))
    page.keyboard.press("Escape")
    expect(full).to_be_hidden()

    before, spell = whelp.bounding_box(), page.locator('.piece[data-name="Flick of Flame"]')
    page.get_by_label("Ana’s graveyard: 1 card").click()
    expect(spell).to_be_visible()
    assert whelp.bounding_box() == before
    assert_usable(page)
    table.enter("Ana: end")
    expect(page.locator(".turn-sign")).to_have_text("Ben’s turn")
    expect(spell).to_be_visible()
    page.keyboard.press("Escape")
    expect(spell).to_be_hidden()


def test_a_long_press_shows_the_full_card_offline_and_is_no_tap(visit, table, ana):
    page = visit(table.url, ana, phone=True)
    whelp, full = page.locator('.piece[data-name="Ember Whelp"]'), page.locator(".full-card")
    expect(whelp).to_have_class(re.compile("lit"))
    page.context.set_offline(True)
    box, touch = whelp.bounding_box(), page.context.new_cdp_session(page)
    finger = {"x": box["x"] + 20, "y": box["y"] + 40}
    touch.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [finger]})
    expect(full).to_contain_text("Ember Whelp")
    expect(full).to_be_in_viewport(ratio=1)
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(full).to_be_hidden()
    # Had the press chosen the creature, this tap would put it down again.
    expect(page.locator(".board .chosen")).to_have_count(0)
    whelp.tap()
    expect(whelp).to_have_class(re.compile("chosen"))
    expect(full).to_be_hidden()


def test_each_player_has_their_own_playmat_and_card_back(visit, playing, ana, ben):
    Inventory.objects.create(player=ana.player, mat="moss-mat")
    Inventory.objects.create(player=ben.player, back="frost-back")
    page = visit(playing("mythrel", ana, ben, mode="dealt").url, ana)
    frost = re.compile(r"rgb\(191, 230, 255\)")
    expect(page.locator(".far .face-down").first).to_have_css("background-image", frost)
    expect(page.locator(".near .face-down").first).not_to_have_css("background-image", frost)
    mats = "b => ['::before', '::after'].map((half) => getComputedStyle(b, half).backgroundColor)"
    assert page.locator(".board").evaluate(mats) == ["rgba(0, 0, 0, 0)", "rgb(29, 61, 34)"]
