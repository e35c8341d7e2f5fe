"""The board's motion, and the sounds and vibration that call a player."""

import pytest
from playwright.sync_api import expect

from tests.fixtures.table import from_menu, piece, press, said, tap, total

pytestmark = pytest.mark.django_db(transaction=True)
ANA, BEN = 0, 1

#: Notes the overlay's words and the steps of its story, and whether anything travels.
WATCH = """() => {
  Object.assign(window, { seen: [], travels: false });
  const animate = Element.prototype.animate;
  Element.prototype.animate = function (frames, options) {
    const { words } = (this.querySelector("[data-words]") ?? this).dataset;
    const act = frames[0]?.zIndex ? "strikes" : frames.at(-1)?.filter ? "dies" : "flies";
    if (this.matches(".ghost")) seen.push(act);
    else if (words && this.matches(".motion > *")) seen.push(words);
    travels ||= frames.some((frame) => frame.translate || frame.scale || frame.rotate);
    return animate.call(this, frames, options);
  };
}"""
LISTEN = """() => {
  window.calls = [];
  navigator.vibrate = (pulses) => calls.push(`buzz ${pulses}`);
  OscillatorNode.prototype.start = function () { calls.push(this.frequency.value); };
  OscillatorNode.prototype.stop = () => {};
}"""


def seen_up_to(page, words):
    page.wait_for_function("(words) => seen.includes(words)", arg=words)
    return page.evaluate("seen.splice(0)")


def test_a_spectator_is_shown_what_happens_in_order(visit, playing, ana, ben):
    table = playing("mythrel", ana, ben)
    table.enter("Ana: play Ember Whelp", "Ana: end")
    page = visit(table.url, motion=True)
    page.evaluate(WATCH)
    table.enter("Ben: play Fen Tick", "Ben: end", "Ana: attack Ember Whelp -> Fen Tick")
    table.enter("Ben: concede")
    assert seen_up_to(page, "Ana wins") == [
        *("Ben plays Fen Tick.", "flies"),
        *("Ana’s turn", "flies"),
        *("strikes", "−2", "−1", "dies", "dies"),
        "Ana wins",
    ]
    assert page.evaluate("travels")


def test_with_reduced_motion_a_replay_shows_the_numbers_and_nothing_travels(
    visit, playing, ana, ben
):
    table = playing("mythrel", ana, ben)
    table.enter("Ana: play Ember Whelp", "Ana: attack Ember Whelp -> Ben", "Ben: concede")
    page = visit(f"/matches/{table.pk}/games/1/")
    page.evaluate(WATCH)
    page.get_by_label("Speed").select_option("4")
    press(page, "Play")
    words = [each for each in seen_up_to(page, "Ana wins") if each != "flies"]
    assert words == ["Ana’s turn", "Ana plays Ember Whelp.", "−2", "Ana wins"]
    assert not page.evaluate("travels")


def test_a_move_is_made_through_motion_that_never_ends(visit, playing, ana, ben):
    table = playing("mythrel", ana, ben)
    table.enter("Ana: play Ember Whelp", "Ana: end")
    page = visit(table.url, ana, phone=True, motion=True)
    page.context.new_cdp_session(page).send("Animation.setPlaybackRate", {"playbackRate": 0})
    table.enter("Ben: play Fen Tick", "Ben: end")
    said(page, "Turn 3: Ana.")
    arriving = page.locator(".motion .ghost", has_text="Fen Tick")
    expect(arriving).to_be_attached()
    expect(piece(page, "Fen Tick")).to_be_visible()
    tap(page, "Ember Whelp", "Ben")
    expect(total(page, BEN, "life")).to_have_text("33")
    expect(arriving).not_to_be_attached()


def test_sounds_and_vibration_are_off_until_they_are_turned_on(visit, playing, ana, ben):
    table = playing("mythrel", ana, ben, mode="dealt")
    first, second = table.state.setup.seats
    table.enter(f"{first}: keep", f"{second}: keep")
    page = visit(table.url, ana if second == "Ana" else ben, phone=True, motion=True)
    page.evaluate(LISTEN)
    table.enter(f"{first}: end")
    said(page, "Turn 2")
    assert page.evaluate("calls") == []

    from_menu(page, "Sounds")
    press(page, "Vibration")
    table.enter(f"{second}: end")
    page.reload()
    page.get_by_label("More", exact=True).click()
    expect(page.locator("[data-alert][aria-pressed=true]")).to_have_count(2)
    page.evaluate(LISTEN)
    table.enter(f"{first}: end")
    said(page, "Turn 4")
    assert page.evaluate("calls.splice(0)") == [659, 880, "buzz 90,70,90"]

    page.locator("#sounds").click()
    page.locator(".turn-clock").evaluate("({ dataset: it }) => (it.left = 9, delete it.seenAt)")
    page.wait_for_function("() => calls.length")
    assert page.evaluate("calls") == ["buzz 250"]
