"""A redraw loses nothing that a person is doing. Timers are stopped, so no test races."""

from time import time

import pytest
from playwright.sync_api import expect

from tournaments.models import JudgeCall
from tournaments.services.calls import answer_call, call_judge

pytestmark = pytest.mark.django_db(transaction=True)

FORM = """
<div><form>
  <input name="note" aria-label="Note"> <input name="untouched" aria-label="Untouched" value="{n}">
  <textarea aria-label="Story">{n}</textarea>
  <select aria-label="Colour"><option>red</option><option>blue</option></select>
  <input type="checkbox" aria-label="Agree" checked>
  <input type="radio" name="side" value="a" checked>
  <input type="radio" name="side" value="b" aria-label="Second">
  <details><summary>More</summary>Version {n}</details>
  {news}
  <pre>{wide} <button type="button">Far</button></pre>
  <dialog>Dialog {n}</dialog>
</form></div>
"""
REDRAW = """async (html) => {
  const hall = await (await fetch(document.querySelector("[src*='js/hall.']").src)).text();
  const { redraw } = await import(`/static/js/${hall.match(/redraw\\.\\w+\\.js/)}`);
  redraw(document.getElementById("main"), html);
}"""
#: htmx has dealt with the answer to a poll once this resolves.
POLL = """() => new Promise((resolve) => {
  document.addEventListener("htmx:afterRequest", () => resolve(), { once: true });
  document.body.dispatchEvent(new Event("refresh"));
})"""


def visit_with_clock_stopped(visit, path, actor, **screen):
    page = visit("/healthz", actor, **screen)
    page.clock.install()
    page.clock.pause_at(time() + 3600)
    page.goto(path)
    return page


def centre_of(locator):
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def test_a_redraw_keeps_fields_focus_scrolling_and_whatever_is_open(visit):
    page = visit("/sign-in/", phone=True)
    # As in Safari, where a moved element loses its state.
    page.evaluate("delete Element.prototype.moveBefore")

    def draw(n):
        news = "<p>News</p>\n" * n
        page.evaluate(REDRAW, news + FORM.format(n=n, news=news, wide="wide " * 99) + "<br>" * 99)

    draw(0)
    page.get_by_label("Story").fill("Once")
    page.get_by_label("Colour").select_option("blue")
    page.get_by_label("Agree").uncheck()
    page.get_by_label("Second").check()
    page.get_by_text("More").click()
    page.locator("pre").evaluate("pre => pre.scrollLeft = 70")
    page.locator("dialog").evaluate("dialog => dialog.show()")
    page.get_by_label("Note").fill("ac")
    page.keyboard.press("ArrowLeft")
    draw(1)
    page.keyboard.type("b")
    page.get_by_text("Far").evaluate("button => button.focus({ preventScroll: true })")
    page.evaluate("scrollTo(0, 900)")
    draw(2)

    fields = page.locator("main :is(input:not([type]), textarea, select, [name=side]:checked)")
    values = fields.evaluate_all("all => all.map((field) => field.value)")
    assert values == ["abc", "2", "Once", "blue", "b"]
    assert not page.get_by_label("Agree").is_checked()
    assert page.get_by_text("Version 2").is_visible()
    assert page.get_by_text("Dialog 2").is_visible()
    assert page.locator("pre").evaluate("pre => pre.scrollLeft") == 70
    assert page.evaluate("scrollY") >= 900
    assert page.evaluate("document.activeElement.textContent") == "Far"


def test_a_tap_at_the_desk_lands_on_its_own_table_when_the_rows_move(visit, day):
    friday = day(6)
    friday.pair("Ana Ben", "Cleo Dev", "Elif Finn")
    tables = [friday.table(name).pk for name in ("Ana", "Cleo", "Elif")]
    for table, name in zip(tables, ("Ana", "Cleo", "Elif"), strict=True):
        call_judge(table, by=friday.actor(name))
    desk = visit_with_clock_stopped(visit, f"/events/{friday.pk}/desk/", friday.by, phone=True)
    buttons = desk.get_by_role("button", name="Answered")
    first, second, third = buttons.element_handles()
    third.focus()

    touch = desk.context.new_cdp_session(desk)
    finger = {"type": "touchStart", "touchPoints": [centre_of(second)], "timestamp": time()}
    touch.send("Input.dispatchTouchEvent", finger)
    answer_call(tables[0], by=friday.by)
    desk.evaluate(POLL)
    with desk.expect_request(lambda request: request.method == "POST") as sent:
        touch.send("Input.dispatchTouchEvent", finger | {"type": "touchEnd", "touchPoints": []})
    assert sent.value.url.endswith(f"/tables/{tables[1]}/answer/")

    desk.clock.resume()
    expect(buttons).to_have_count(1)
    assert JudgeCall.objects.get(answered_at=None).pairing_id == tables[2]
    # No button was turned into another table's.
    on_page = [each.evaluate("button => button.isConnected") for each in (first, second, third)]
    assert on_page == [False, False, True]


def test_a_long_press_on_a_piece_outlasts_a_redraw_of_the_table(visit, playing, ana, ben):
    table = playing("mythrel", ana, ben)
    table.enter("Ana: play Ember Whelp")
    page = visit_with_clock_stopped(visit, table.url, ana)
    page.mouse.move(**centre_of(page.locator(".piece")))
    page.mouse.down()
    table.enter("Ana: attack Ember Whelp -> Ben")
    page.clock.fast_forward(5000)
    expect(page.locator(".log li").first).to_contain_text("attacks")
    page.mouse.up()
    expect(page.locator(".piece.chosen")).to_be_visible()


def test_a_key_pressed_while_a_replay_loads_is_not_lost(visit, playing, ana, ben):
    table = playing("mythrel", ana, ben)
    table.enter("Ana: play Ember Whelp", "Ana: end", "Ben: concede")
    page = visit("/healthz", ben)
    page.route("**/js/replay.*", lambda route: None)  # The request hangs until `unroute`.
    page.goto(f"/matches/{table.pk}/games/1/?move=1", wait_until="commit")
    page.wait_for_function("() => document.readyState === 'interactive'", polling=20)
    page.keyboard.press("ArrowRight")
    page.unroute("**/js/replay.*")
    expect(page.locator(".caption")).to_contain_text("Move 2 of 3.")
