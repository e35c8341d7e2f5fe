"""The table, used as players use it: by tapping, on a phone."""

import pytest
from playwright.sync_api import expect

from matches.models import Match
from tests.fixtures.browser import assert_usable
from tests.fixtures.table import (
    asked,
    centre_of,
    drag,
    from_menu,
    pick,
    piece,
    press,
    said,
    tap,
    told,
    total,
)

pytestmark = pytest.mark.django_db(transaction=True)
ANA, BEN = 0, 1


def test_one_phone_records_a_game_in_a_few_taps_a_move(visit, samples, ana):
    samples("mythrel")
    page = visit("/matches/", ana, phone=True)
    assert_usable(page)
    press(page, "Start Mythrel")

    pick(page, "Ember Whelp")
    said(page, "Ana plays Ember Whelp.")
    asked(page, "Ana: play cards, attack, or end the turn.")
    tap(page, "Ember Whelp", "Player 2")
    expect(total(page, BEN, "life")).to_have_text("33")

    page.get_by_role("button", name="End turn").dblclick()
    said(page, "Turn 2: Player 2.")
    pick(page, "Wicket Guard")
    said(page, "Player 2 plays Wicket Guard.")
    tap(page, "Wicket Guard")
    told(page, "Wicket Guard is asleep")
    press(page, "End turn")
    said(page, "Turn 3: Ana.")

    tap(page, "Ember Whelp")
    expect(page.locator(".board .target")).to_have_attribute("data-name", "Wicket Guard")
    tap(page, "Player 2")
    told(page, "Wicket Guard is a Blocker")
    told(page, "The publisher's rule")
    assert_usable(page)

    press(page, "Force it…")
    page.get_by_label("Reason, which everyone sees").fill("The guard was never cast")
    press(page, "Enter the move")
    said(page, "The guard was never cast")
    expect(total(page, BEN, "life")).to_have_text("31")
    press(page, "Undo")
    expect(total(page, BEN, "life")).to_have_text("33")

    from_menu(page, "Set the table right")
    page.get_by_text("Type a move").click()
    expect(page.get_by_label("Reason, which everyone sees")).to_be_empty()
    page.get_by_label("The move", exact=True).fill("attack Ember Whelp -> Player 2")
    press(page, "Enter the move")
    press(page, "Edit…")
    expect(page.get_by_label("The move", exact=True)).to_have_value(
        "Ana: attack Ember Whelp -> Player 2"
    )
    press(page, "Close")

    press(page, "One life more for Ana")
    expect(total(page, ANA, "life")).to_have_text("36")
    pick(page, "Hurled Coal")
    tap(page, "Player 2")
    expect(total(page, BEN, "life")).to_have_text("30")

    press(page, "Play a card")
    page.get_by_label("Find a card").fill("Mystery Ox")
    press(page, "Not listed")
    page.locator("#describe").get_by_label("Attack").fill("7")
    press(page, "Add it to this game")
    page.locator('#choices .lit[data-name="Mystery Ox"]').click()
    said(page, "Ana plays Mystery Ox.")
    assert Match.objects.get().games.get().partly_manual
    press(page, "Play a card")
    press(page, "Not listed")
    expect(page.locator("#describe").get_by_label("Attack")).to_be_empty()


def by_taps(page, card, target):
    card.click()
    (target or page.locator("#bar .primary")).click()


def by_mouse(page, card, target):
    drag(page, card, target or page.locator(".board"))


def by_finger(page, card, target):
    start, end = centre_of(card), centre_of(target or page.locator(".board"))
    halfway = {axis: (start[axis] + end[axis]) / 2 for axis in "xy"}
    screen = page.context.new_cdp_session(page)
    for kind, points in (("Start", [start]), ("Move", [halfway]), ("Move", [end]), ("End", [])):
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})


def by_keys(page, card, target):
    card.press("Enter")
    expect(target or page.locator("#bar .primary")).to_be_focused()
    page.keyboard.press("Enter")


@pytest.mark.parametrize("move", [by_taps, by_mouse, by_finger, by_keys])
def test_a_card_is_played_and_attacks(move, visit, samples, playing, ana, ben):
    table = playing("mythrel", ana, ben, mode="dealt", decks="40 Ember Whelp")
    first, second = table.state.setup.seats
    table.enter(f"{first}: keep", f"{second}: keep")
    page = visit(table.url, ana if first == "Ana" else ben, phone=move is by_finger)
    move(page, page.locator(".hand .lit").last, None)
    said(page, f"{first} plays Ember Whelp.")
    move(page, page.locator('.piece.lit[data-verb="attack"]'), piece(page, second))
    expect(total(page, 1, "life")).to_have_text("33")
    assert len(table.lines) == 4


def test_one_phone_between_two_players_has_a_bar_for_each(visit, playing, ana, ben):
    table = playing("mythrel", ana, ben)
    table.enter("Ana: play Ember Whelp")
    page = visit(table.url, ana, phone=True)
    near, far = page.locator("#bar"), page.locator("#far-bar")
    from_menu(page, "Face both ways")
    expect(far).to_have_css("rotate", "180deg")
    expect(far.locator(".buttons button")).to_have_count(0)
    near.get_by_role("button", name="End turn").click()
    expect(far.locator(".decision")).to_contain_text("Ben: play cards")
    far.get_by_role("button", name="Play a card").click()
    expect(page.locator("#picker")).to_have_css("rotate", "180deg")
    pick(page, "Fen Tick", button=None)
    said(page, "Ben plays Fen Tick.")
    assert_usable(page)


def test_each_player_has_a_phone_and_a_spectator_follows(visit, playing, ana, ben):
    table = playing("mythrel", ana, ben, ladder="events")
    hers, his = visit(table.url, ana, phone=True), visit(table.url, ben, phone=True, dark=True)
    watching = visit(table.url)
    expect(watching.locator("#bar button:visible")).to_have_count(0)
    expect(his.locator("#bar .buttons button")).to_have_text(["Play a card", "Mulligan"])
    press(his, "Mulligan")
    said(hers, "Ben takes a mulligan.")
    expect(hers.locator("#announcer")).to_contain_text("Ben takes a mulligan.")

    from_menu(his, "Set the table right")
    his.get_by_text("Concede", exact=True).click()
    press(his, "Concede the game")
    expect(watching.locator(".ending h2")).to_have_text("Ben concedes: Ana wins.")
    assert table.match.score.wins == (1, 0)


def test_the_plain_counter_keeps_its_totals_over_a_reload(visit):
    page = visit("/matches/counter/", phone=True)
    page.get_by_role("checkbox", name="Gold").check()
    for label in ("−5", "−1", "+1"):
        page.get_by_role("button", name=label).first.click()
    press(page, "Undo")
    page.reload()
    expect(page.locator("output")).to_have_text(["29", "10", "35", "10"])
    assert_usable(page)
