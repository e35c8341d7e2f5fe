"""From `serve` to a rated Mythrel tournament, in a browser, with the real worker."""

import pytest
from playwright.sync_api import expect

from games.registry import get_game
from tests.fixtures.browser import HOST, browsing
from tests.fixtures.events import NAMES
from tests.fixtures.halls import Hall, eventually
from tests.fixtures.people import PASSWORD
from tests.tournaments.screens import follow, key_slips, press, publish, shows, standings_on

pytestmark = pytest.mark.browser

DECK = get_game("mythrel").samples.decks[0].text
WALLS = get_game("mythrel").samples.decks[3].text.replace("Sleet Sprite", "Wicket Guard")


def sign_up(page, name, button):
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    press(page, button)


def tap(page, ref):
    page.locator(f'[data-ref="{ref}"]:visible').tap()


def enter(page, said, *refs, button=None):
    """One move at the table: a button, and then the cards to tap."""
    if button:
        press(page, button)
    for ref in refs:
        tap(page, ref)
    expect(page.locator(".log li").first).to_contain_text(said)


def build_a_deck(ana):
    ana.goto("/decks/new/")
    faulty = DECK.replace("2 Kiln Imp", "1 Ember Whelp\n1 Mystery Ox")
    ana.get_by_role("textbox", name="list").fill(faulty)
    press(ana, "Open the builder")
    expect(ana.locator("#problems")).to_contain_text("2 problems")
    press(ana, "One fewer Ember Whelp")
    press(ana, "One fewer Mystery Ox")
    press(ana, "Add")
    ana.get_by_label("Search cards").fill("kiln")
    expect(ana.locator("#results li")).to_have_count(1)
    for _ in range(2):
        press(ana, "Add Kiln Imp")
    expect(ana.locator("#standing")).to_contain_text("30 cards · legal")
    ana.locator("[data-opens=saving]").tap()
    ana.get_by_role("dialog").get_by_role("button", name="Save").tap()
    shows(ana, "Saved as version 2.")


def make_the_event(olga, ana):
    olga.goto("/events/new/mythrel/")
    olga.get_by_label("Name").fill("Friday Night")
    olga.get_by_label("A match is").select_option("1")
    press(olga, "Make the event")
    olga.get_by_label("Names").fill("\n".join(NAMES[:8]))
    press(olga, "Enter these names")
    follow(olga, "Decks of Ben")
    olga.get_by_label("Paste a list").fill(WALLS)
    press(olga, "Register")
    shows(olga, "Legal")

    ana.goto("/events/")
    ana.get_by_role("link", name="Friday Night").tap()
    follow(ana, "Register")
    ana.get_by_label("A saved deck").select_option(index=1)
    press(ana, "Register")
    shows(ana, "Legal")
    follow(ana, "My seat")

    follow(olga, "Desk")
    press(olga, "Pair by hand")
    for name in ("Ana", "Ben"):
        olga.get_by_role("checkbox", name=f"{name} 0", exact=True).check()
    press(olga, "Seat together")
    publish(olga, "Pair the rest")


def record_the_match(ana):
    follow(ana, "Record the match")
    starts = ana.get_by_role("group", name="Who starts").get_by_role("button", name="Ana")
    starts.tap()
    expect(starts).to_have_attribute("aria-pressed", "true")
    enter(ana, "Ana plays Ember Whelp.", "Ember Whelp", button="Play a card")
    enter(ana, "Ben", "Ana/Ember Whelp", "Ben")
    enter(ana, "Turn 2: Ben.", button="End turn")
    enter(ana, "Ben plays Wicket Guard.", "Wicket Guard", button="Play a card")
    # A second "End turn" within half a second would be taken for a bounce.
    ana.wait_for_timeout(500)
    enter(ana, "Turn 3: Ana.", button="End turn")
    tap(ana, "Ana/Ember Whelp")
    tap(ana, "Ben")
    expect(ana.locator("#refusal")).to_contain_text("Wicket Guard is a Blocker")
    ana.get_by_role("button", name="More:").tap()
    ana.get_by_text("Concede", exact=True).tap()
    ana.get_by_label("Who gives up").select_option(label="Ana")
    press(ana, "Concede the game")
    follow(ana, "To the result")


def seconds_on(page):
    minutes, seconds = page.get_by_role("timer").first.inner_text().split(":")
    return 60 * int(minutes) + int(seconds)


def test_the_main_job_with_a_restart_in_mid_round(chromium, tmp_path):
    hall = Hall(tmp_path)
    with browsing(chromium, f"http://{HOST}:{hall.port}") as visit:
        with hall.serving():
            olga, ana = visit(hall.first_link), visit("/sign-up/", phone=True)
            sign_up(olga, "Olga", "Become the administrator")
            sign_up(ana, "Ana", "Sign up")
            build_a_deck(ana)
            make_the_event(olga, ana)
            record_the_match(ana)
            key_slips(olga, [2])
            shows(olga, "Table 2:")

        key_slips(olga, [3])
        shows(olga, "Unsent: slip 3A.")

        with hall.serving():
            shows(olga, "Table 3:")
            counted = seconds_on(olga)
            olga.reload()
            assert counted - 20 <= seconds_on(olga) <= counted + 20 < 3020
            key_slips(olga, [4], "B")
            shows(olga, "4 of 4 results in")

            follow(olga, "Standings")
            standings = standings_on(olga)
            assert standings["Ben"] == ["3", "1–0–0", "33.3%", "100.0%", "33.3%"]
            assert standings["Ana"] == ["0", "0–1–0", "100.0%", "33.3%", "100.0%"]

            def ratings():
                ladder = hall.json("/api/v1/ratings/?game=mythrel&ladder=events")["results"]
                return len(ladder) == 8 and {row["player"]: row["rating"] for row in ladder}

            rated = eventually(ratings)
            assert (rated["Ana"], rated["Ben"]) == (1192, 1208)

            follow(ana, "Lost 0–1")
            follow(ana, "Replay")
            life = ana.get_by_role("region", name="Ben’s side").locator("[data-total=life] b")
            for key, move, left in [
                ("Home", 0, 35),
                ("ArrowRight", 1, 35),
                ("ArrowRight", 2, 33),
                ("ArrowLeft", 1, 35),
            ]:
                ana.keyboard.press(key)
                expect(ana.locator(".caption")).to_contain_text(f"Move {move} of")
                expect(life).to_have_text(str(left))
