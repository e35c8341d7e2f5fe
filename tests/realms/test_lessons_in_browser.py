"""The coach and Hint in Chromium."""

import pytest
from playwright.sync_api import expect

from games.registry import get_game
from matches.models import Match
from realms.models import MatchClock
from realms.services.bots import move_bot
from realms.services.lessons import start_lesson
from realms.services.practice import play_bot
from tests.fixtures.browser import assert_usable
from tests.fixtures.halls import eventually
from tests.fixtures.table import piece, press, tap, told

pytestmark = pytest.mark.django_db(transaction=True)

SIZES = [(390, 844), (844, 390), (1366, 768)]
#: Returns what is wrong with the coach's place, and where the board is.
MEASURE = """() => {
  const box = (element) => element.getBoundingClientRect();
  const [coach, words] = ["#coach", "#coach p"].map((each) => document.querySelector(each));
  const covered = [...document.querySelectorAll(".suggested, .discussed")].filter((each) => {
    const [a, b] = [box(each), box(coach)];
    const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
    const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
    return !coach.contains(each) && across > 1 && down > 1;
  });
  // A tall font reaches a pixel or two out of a tight line, and still shows whole.
  const cut = words.scrollHeight > words.clientHeight + 3;
  const faults = [cut && "Cut off: ", covered.length && "Covers: "].filter(Boolean);
  const said = faults.map((fault) => fault + words.textContent);
  return [said, JSON.stringify(box(document.querySelector(".board")))];
}"""


def let_the_bot_move(page, match):
    """Returns once the page shows the position in which the bot has nothing more to do."""
    expect(page.locator(".board .pending, #bar .busy")).to_have_count(0)
    while MatchClock.objects.get(pk=match.pk).bot_since:
        before = match.current_game().last_key
        move_bot(match.pk)
        if match.current_game().last_key == before:
            break
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    key = match.current_game().last_key
    eventually(lambda: key in page.locator("#table-data").text_content())


def follow_the_coach(page, match, at_each_step=lambda: None):
    """Taps only what is pointed at, and returns the number of taps."""
    for taps in range(200):
        let_the_bot_move(page, match)
        at_each_step()
        if match.current_game().finished:
            return taps
        page.locator(".suggested").click()
    pytest.fail("The lesson never ended.")


def test_a_visitor_wins_a_lesson_by_tapping_only_what_is_pointed_at(visit, samples):
    samples("challenge")
    page = visit("/", phone=True)
    page.set_viewport_size({"width": 390, "height": 844})
    page.get_by_role("button", name="Learn to play Mythic Challenge").dblclick()
    expect(page.locator("#coach")).to_contain_text("Welcome!")
    assert_usable(page)
    match, places = Match.objects.get(), set()

    def check_the_coach():
        faults, board = page.evaluate(MEASURE)
        assert faults == []
        places.add(board)

    assert follow_the_coach(page, match, check_the_coach) > 20
    assert len(places) == 1
    expect(page.locator("#coach")).to_contain_text("you win!")
    page.get_by_role("button", name="Play a free game").click()
    expect(page.get_by_role("button", name="Hint")).to_be_visible()


def test_the_coach_fits_outlives_a_reload_and_leads_back_from_a_wrong_tap(visit, ana):
    match = start_lesson(get_game("myth"), by=ana)
    page = visit(f"/matches/{match.pk}/table/", ana)
    expect(page.locator(".discussed")).to_have_count(2)
    press(page, "Next")
    page.reload()
    expect(page.locator("#coach")).to_contain_text("These twelve cards")
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(MEASURE)[0] == []
    press(page, "Next")
    tap(page, "Ares")
    expect(page.locator(".suggested")).to_have_text("Cancel")
    press(page, "Place")
    told(page, "the lesson needs another: Place Achilles")
    expect(page.locator(".suggested")).to_have_attribute("data-name", "Achilles")


def test_the_coach_points_on_after_a_card_that_cannot_be_played_and_offers_no_force(visit, ana):
    match = start_lesson(get_game("mythrel"), by=ana)
    page = visit(f"/matches/{match.pk}/table/", ana)
    press(page, "Keep")
    eventually(lambda: match.current_game().last_number)
    let_the_bot_move(page, match)
    press(page, "Next")
    tap(page, "Deepwood Colossus")
    told(page, "costs 7 mana")
    expect(page.get_by_role("button", name="Force it…")).to_have_count(0)
    expect(page.locator(".suggested")).to_have_attribute("data-name", "Ember Whelp")
    # The full card of one in the hand must not hide the one that is pointed at.
    piece(page, "Ironbark Elder").hover()
    expect(page.locator(".full-card")).to_contain_text("Ironbark Elder")
    full = page.locator(".full-card").bounding_box()
    assert full["y"] + full["height"] <= page.locator(".suggested").bounding_box()["y"]
    tap(page, "Ember Whelp")
    expect(page.locator(".suggested")).to_have_text("Play")


def test_hint_says_why_and_points_at_each_tap_until_the_move_is_made(visit, samples, ana):
    match = play_bot(samples("mon"), "random", by=ana)
    page = visit(f"/matches/{match.pk}/table/", ana, phone=True)
    let_the_bot_move(page, match)
    press(page, "Hint")
    expect(page.locator("#coach")).to_contain_text("is your best chance")
    assert page.evaluate(MEASURE)[0] == []
    name = page.locator(".board .suggested").get_attribute("data-name")
    expect(page.locator("#coach b")).to_contain_text(name)
    page.locator(".board .suggested").click()
    page.locator("#bar .suggested").click()
    expect(page.locator("#coach b")).to_be_empty()
    assert match.current_game().moves.last().line.endswith(name)
