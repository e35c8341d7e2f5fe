"""From `serve` and a card sheet to a rated tournament, in a browser, with the real worker."""

import pytest
from playwright.sync_api import expect

from tests.fixtures import table
from tests.fixtures.browser import HOST, browsing
from tests.fixtures.events import NAMES
from tests.fixtures.halls import eventually
from tests.fixtures.people import PASSWORD
from tests.tournaments.screens import follow, key_slips, press, publish, shows, standings_on

pytestmark = pytest.mark.browser

SHEET = """name,type,cost,attack,defense,species,text
Spark Whelp,creature,1,2,1,Dragon,Swift
Gate Watch,creature,1,0,4,,Blocker
Pack Caller,creature,2,1,1,,On summon: Summon two 4/2 Wolves with Swift.
War Drummer,creature,3,1,3,,Your other creatures have +3 Attack.
Stray Bolt,spell,1,,,,Deal 4 damage to a random enemy.
Field Hand,creature,2,2,3,,
Mill Ox,creature,4,4,5,Beast,
Grey Stalker,creature,3,3,3,Wolf,
Old Sentry,creature,5,4,7,,Blocker
"""
BOTH = "4 Field Hand\n4 Mill Ox\n4 Grey Stalker\n4 Pack Caller\n4 War Drummer\n"
DECK = BOTH + "4 Spark Whelp\n4 Old Sentry\n2 Stray Bolt"
WALLS = BOTH + "4 Gate Watch\n4 Old Sentry\n2 Stray Bolt"


def sign_up(page, name, button):
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    press(page, button)


def play(page, card, sentence):
    table.pick(page, card)
    table.said(page, sentence)


def attack(page, attacker, sentence, nth=0):
    table.tap(page, attacker, nth=nth)
    table.tap(page, "Ben")
    table.said(page, str(sentence))


def end_turn(page, next_turn):
    table.press(page, "End turn")
    table.said(page, f"Turn {next_turn}:")


def import_the_set(olga):
    olga.goto("/cards/mythrel/import/")
    file = {"name": "friday.csv", "mimeType": "text/csv", "buffer": SHEET.encode()}
    olga.get_by_label("File").set_input_files(file)
    olga.get_by_label("Into the set").fill("FRI")
    press(olga, "Preview")
    press(olga, "Import and release")
    shows(olga, "Imported: 9 added")


def build_a_deck(ana):
    ana.goto("/decks/new/")
    faulty = DECK.replace("2 Stray Bolt", "1 Spark Whelp\n1 Mystery Ox")
    ana.get_by_role("textbox", name="list").fill(faulty)
    press(ana, "Open the builder")
    expect(ana.locator("#problems")).to_contain_text("2 problems")
    press(ana, "One fewer Spark Whelp")
    press(ana, "One fewer Mystery Ox")
    press(ana, "Add")
    ana.get_by_label("Search cards").fill("stray")
    expect(ana.locator("#results li")).to_have_count(1)
    for _ in range(2):
        press(ana, "Add Stray Bolt")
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
    shows(olga, "Is this the Ana who is here already?")
    press(olga, "Enter them")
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
    play(ana, "Spark Whelp", "Ana plays Spark Whelp.")
    attack(ana, "Spark Whelp", 33)
    end_turn(ana, 2)
    play(ana, "Gate Watch", "Ben plays Gate Watch.")
    end_turn(ana, 3)
    table.tap(ana, "Spark Whelp", "Ben")
    table.told(ana, "Gate Watch is a Blocker")

    play(ana, "Stray Bolt", "Ana plays Stray Bolt.")
    table.asked(ana, "Ana: pick at random an enemy")
    table.tap(ana, "Gate Watch")
    table.press(ana, "Choose")
    table.said(ana, "Gate Watch is destroyed.")
    attack(ana, "Spark Whelp", 31)
    end_turn(ana, 4)
    end_turn(ana, 5)

    play(ana, "Pack Caller", "Wolf")
    for attacker, life, nth in [("Wolf", 27, 0), ("Wolf", 23, 1), ("Spark Whelp", 21, 0)]:
        attack(ana, attacker, life, nth)
    end_turn(ana, 6)
    end_turn(ana, 7)

    play(ana, "War Drummer", "Ana plays War Drummer.")
    for attacker, life, nth in [("Wolf", 14, 0), ("Wolf", 7, 1), ("Spark Whelp", 2, 0)]:
        attack(ana, attacker, life, nth)
    attack(ana, "Pack Caller", "Ben is out of life: Ana wins.")
    follow(ana, "To the result")


def seconds_on(page):
    minutes, seconds = page.get_by_role("timer").first.inner_text().split(":")
    return 60 * int(minutes) + int(seconds)


def test_the_main_job_with_a_restart_in_mid_round(chromium, hall):
    with browsing(chromium, f"http://{HOST}:{hall.port}") as visit:
        with hall.serving():
            olga, ana = visit(hall.first_link), visit("/sign-up/", phone=True)
            sign_up(olga, "Olga", "Become the administrator")
            sign_up(ana, "Ana", "Sign up")
            import_the_set(olga)
            build_a_deck(ana)
            make_the_event(olga, ana)
            record_the_match(ana)
            shows(olga, "Reported: Ana wins 1–0")
            # Box A is a win for whoever goes first, and that is drawn by lot.
            first = olga.locator(".tables .line").first.inner_text()
            key_slips(olga, [1], "A" if "Ana" in first else "B")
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
            assert standings["Ana"] == ["3", "1–0–0", "33.3%", "100.0%", "33.3%"]
            assert standings["Ben"] == ["0", "0–1–0", "100.0%", "33.3%", "100.0%"]

            def ratings():
                ladder = hall.json("/api/v1/ratings/?game=mythrel&ladder=events")["results"]
                return len(ladder) == 8 and {row["player"]: row["rating"] for row in ladder}

            rated = eventually(ratings)
            assert (rated["Ana"], rated["Ben"]) == (1208, 1192)

            follow(ana, "Won 1–0")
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
            ana.keyboard.press("End")
            expect(life).to_have_text("0")
            expect(ana.get_by_role("region", name="Ana’s side")).to_contain_text("Wolf")
