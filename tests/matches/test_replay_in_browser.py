"""The replay's page: its controls, its graph, and its fit."""

import pytest
from playwright.sync_api import expect

from tests.fixtures.boards import crowded, draw
from tests.fixtures.browser import assert_usable
from tests.fixtures.table import press, total
from tests.matches.test_board_fit_in_browser import FIND_FAULTS, SIZES

pytestmark = pytest.mark.django_db(transaction=True)
ANA, BEN = 0, 1


def test_a_replay_steps_jumps_plays_and_takes_comments(visit, playing, ana, ben):
    table = playing("mythrel", ana, ben)
    table.enter("Ana: play Ember Whelp", "Ana: attack Ember Whelp -> Ben", "Ana: end", "Ben: end")
    table.enter("Ana: attack Ember Whelp -> Ben", "Ben: concede")
    page = visit(f"/matches/{table.pk}/games/1/?move=2", ben)
    caption = page.locator(".caption")
    expect(total(page, BEN, "life")).to_have_text("33")

    for key, move, bens_life in [("ArrowLeft", 1, 35), ("ArrowDown", 3, 33), ("End", 6, 31)]:
        page.keyboard.press(key)
        expect(caption).to_contain_text(f"Move {move} of 6.")
        expect(total(page, BEN, "life")).to_have_text(str(bens_life))
    page.get_by_label("Move", exact=True).fill("2")
    press(page, "Play")
    page.get_by_label("Your comment").fill("<b>Ouch</b>")
    assert page.locator("#play").inner_text() == "Play"
    page.get_by_label("Move", exact=True).fill("2")
    press(page, "Comment")
    expect(page.get_by_text("Ben: <b>Ouch</b>")).to_be_in_viewport()
    assert "move=2" in page.url
    assert_usable(page)

    page.get_by_label("Speed").select_option("8")
    press(page, "Play")
    expect(caption).to_contain_text("Ben concedes")


def test_a_phone_scrubs_to_turning_points_and_full_boards_fit(visit, playing, ana, ben):
    table = playing("mythrel", ana, ben)
    table.enter("Ana: play Ember Whelp", "Ana: attack Ember Whelp -> Ben", "Ana: end")
    table.enter("Ben: adjust Ben -> life +9", "Ben: end", "Ana: concede", agreed=True)
    page = visit(f"/matches/{table.pk}/games/1/", ben, phone=True)
    caption, point = page.locator(".caption"), page.locator("#turning-point")

    press(page, "Next turning point")
    expect(point).to_have_text("Ben: life down from 35 to 33 in one turn.")
    expect(caption).to_contain_text("Move 2 of 6.")
    page.locator(".point rect").last.tap()
    expect(point).to_have_text("The lead goes to Ben, 42 to 35.")
    expect(total(page, BEN, "life")).to_have_text("42")
    plot = page.locator(".plot").bounding_box()
    page.touchscreen.tap(plot["x"] + plot["width"] / 2, plot["y"] + plot["height"] / 2)
    expect(caption).to_contain_text("Move 3 of 6.")
    expect(page.locator(".legend b")).to_have_text(["35", "33"])
    expect(point).to_be_empty()

    press(page, "Log")
    page.get_by_role("link", name="Ana plays Ember Whelp.").tap()
    expect(caption).to_contain_text("Move 1 of 6.")
    page.get_by_label("More", exact=True).tap()
    expect(page.get_by_role("link", name="Download")).to_be_in_viewport()
    with page.expect_navigation(url="**/?move=1&eyes=0"):
        page.get_by_label("Whose view").select_option("0")
    assert_usable(page)

    full = draw(crowded("mythrel"))
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(FIND_FAULTS, full) == []
        for part in (".caption", ".plot", ".transport"):
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)


def test_four_seats_fit_a_replay_on_a_phone_on_its_side(visit, playing, ana, ben):
    page = visit(playing("battlegrounds", ana, ben).game.get_absolute_url())
    page.set_viewport_size({"width": 844, "height": 390})
    assert page.evaluate(FIND_FAULTS, draw(crowded("battlegrounds", 4))) == []
