import io
import re
import zipfile
from pathlib import Path

from django.urls import reverse
from playwright.sync_api import expect

from firmware_bridge.protocol import CounterEvent, set_line
from firmware_bridge.services.pairing import pair_counter
from firmware_bridge.totals import Totals
from matches.services.games import sit_down
from tests.firmware_bridge.tables import Lines, health, team_of
from tests.fixtures.browser import assert_usable
from tests.fixtures.people import client_for
from tests.fixtures.table import press

TWO_FINGERS = """(buttons) => buttons.forEach(
    (button) => button.dispatchEvent(new PointerEvent("pointerdown", { bubbles: true })))"""


def url(name, *arguments):
    return reverse(f"firmware_bridge:{name}", args=arguments)


def test_only_a_game_with_the_counter_has_its_panel(playing, table, ana, ben):
    assert 'id="counters"' in client_for(ana).get(table.url).text
    assert 'id="counters"' not in client_for(ana).get(playing("mythrel", ana, ben).url).text


def test_a_poll_costs_one_query_until_a_reading_comes(table, anas, django_assert_num_queries):
    client, panel = client_for(), url("panel", table.pk)
    shown = {"v": client.get(panel).context["version"]}
    with django_assert_num_queries(1):
        assert client.get(panel, shown).status_code == 204
    anas.points(7).send()
    assert "<dd>7</dd>" in client.get(panel, shown).text


def test_the_code_shows_only_to_those_who_may_pair(table, ana, ben):
    sit_down(table.pk, by=ana)
    assert "--code" in client_for(ana).post(url("pair", table.pk, 0), {"kind": "bridge"}).text
    code = table.match.counters.get().code
    for other in ben, None:
        assert f"{code[:3]}-" not in client_for(other).get(url("panel", table.pk)).text
    assert code not in client_for().get(f"/api/v1/matches/{table.pk}/counters/").text


def test_a_refusal_shows_on_the_panel(table, ana, ben):
    sit_down(table.pk, by=ana)
    totals, given = url("type_totals", table.pk, 0), {"round": 1, "attack": "ten", "defense": 0}
    assert "Attack: Enter a whole number" in client_for(ana).post(totals, given).text
    refused = client_for(ben).post(totals, given | {"attack": 1})
    assert (refused.status_code, "Only Ana or an official" in refused.text) == (422, True)


def test_a_players_own_team_comes_first(table, ana, ben):
    for actor, sides in (ana, ["0", "1"]), (ben, ["1", "0"]), (None, ["0", "1"]):
        panel = client_for(actor).get(url("panel", table.pk)).text
        assert re.findall(r'data-side="(\d)"', panel) == sides


def test_only_a_browsers_counter_takes_lines_from_a_page(table, anas, ana, ben):
    line = {"line": Lines().take()[0]}
    assert client_for(ana).post(url("line", table.pk, anas.pk), line).status_code == 409
    counter = pair_counter(table.pk, 1, "browser", by=ben)
    assert client_for().post(url("line", table.pk, counter.pk), line).status_code == 403
    assert client_for(ben).post(url("line", table.pk, counter.pk), line).json()["stored"] == 1


def test_the_replay_shows_each_counter_as_it_stood(table, bens, ana):
    table.enter("Ana: play Achilles")
    bens.points(6).send()
    table.enter("Ben: play Village Watch")
    bens.points(1, 1).send()
    pages = [client_for(ana).get(table.game.get_absolute_url(), {"move": n}).text for n in range(3)]
    assert "counter-display" not in pages[0]
    assert "Attack: counter <b>6</b>, cards <b>7</b>" in pages[1]
    assert "<li>attack 1, 2, 3, 4, 5, 6</li>" in pages[1]
    assert "<li>attack 7</li>" in pages[2]
    assert "<li>defense 1</li>" in pages[2]


def test_the_raw_readings_can_be_seen_and_downloaded(anas):
    lines = anas.round(2).take()
    anas.send(lines)
    assert lines[-1] in client_for().get(url("readings", anas.pk)).text
    assert client_for().get(url("log", anas.pk)).text.split() == lines


def test_the_hall_hands_out_the_sketch_and_its_wiring(db):
    client = client_for()
    assert "not been tried on a physical board" in client.get(url("index")).text
    assert client.get(f"{url('index')}wiring.svg")["Content-Type"] == "image/svg+xml"
    archive = zipfile.ZipFile(io.BytesIO(client.get(url("sketch")).content))
    assert "myth_counter/myth_counter.ino" in archive.namelist()


def test_a_phone_plays_a_round_on_screen_through_a_dead_network(visit, table, ana):
    page = visit(table.url, ana, phone=True)
    ours, theirs = (page.locator(f'.counter-team[data-side="{side}"]') for side in (0, 1))
    press(page, "Counters")
    ours.get_by_text("Use a counter").tap()
    expect(ours.get_by_text("by HTTPS or from localhost")).to_be_visible()
    ours.get_by_role("button", name="On this screen").tap()
    theirs.get_by_text("Type the totals of round 1").tap()
    theirs.get_by_label("Their attack").fill("4")
    for _ in range(4):
        ours.get_by_role("button", name="Attack").tap()
    expect(ours.locator("dd")).to_have_text(["4", "0", "80"])
    page.context.set_offline(True)
    ours.get_by_role("button", name="Minus").tap()
    ours.get_by_role("button", name="Attack").press("Enter")
    # The cut may also have caught some of the four presses on their way.
    expect(
        page.get_by_text(re.compile(r"Kept here until the hall answers: [1-5]\."))
    ).to_be_visible()
    expect(ours.locator("dd")).to_have_text(["3", "0", "80"])
    page.context.set_offline(False)
    expect(page.get_by_text("Kept here until")).to_be_hidden()
    expect(ours.locator("dd")).to_have_text(["3", "0", "80"])
    assert_usable(page)
    ours.locator("button.green, button.red").evaluate_all(TWO_FINGERS)
    expect(ours.get_by_text("Round 1 waits")).to_be_visible()
    theirs.get_by_label("Defense").fill("0")
    theirs.get_by_role("button", name="End round 1").tap()
    expect(theirs.get_by_text("Type the totals of round 2")).to_be_visible()
    assert health(table) == [77, 76]


def test_the_page_reads_a_board_by_web_serial_and_sets_it(visit, table, ana):
    def say(text):
        page.evaluate("(text) => board.say(text)", text)

    page, lines = visit("/healthz", ana), Lines()
    page.add_init_script(path=Path(__file__).with_name("serial_port.js"))
    page.goto(table.url)
    ours = page.locator('.counter-team[data-side="0"]')
    press(page, "Counters")
    ours.get_by_text("Use a counter").click()
    ours.get_by_role("button", name="A board plugged in here").click()
    expect(ours.get_by_text("Set or unpair")).to_be_visible()
    text = "\0noise\r\n" + "\r\n".join(lines.round(3, 1).take()) + "\r\n$MYTH,1A"
    say(text[:50])
    say(text[50:])
    expect(ours.locator("dd")).to_have_text(["0", "0", "78"])

    page.evaluate("board.unplug()")
    expect(page.get_by_text("The board is unplugged")).to_be_visible()
    page.evaluate("navigator.serial.dispatchEvent(new Event('connect'))")
    expect(page.get_by_text("The board is unplugged")).to_be_hidden()
    start = lines.restart(Totals(0, 0, 80)).take()[0] + "\r\n"
    say(start)
    ours.get_by_role("button", name="The record stands").click()
    expect(ours.get_by_text("The board is being set")).to_be_visible()
    say(start)
    page.wait_for_function("() => board.heard")
    assert page.evaluate("board.heard") == set_line(Totals(0, 0, 78)) + "\r\n"
    say(lines.say(CounterEvent.SET, Totals(0, 0, 78)).take()[0] + "\r\n")
    expect(ours.locator("dd")).to_have_text(["0", "0", "78"])
    assert team_of(table, 0).column.rounds == [(3, 1, 80)]


def test_totals_put_the_panel_first_and_their_round_is_not_called_forced(table, ana):
    client = client_for(ana)
    assert "data-leads" not in client.get(table.url).text
    for side in 0, 1:
        client.post(url("type_totals", table.pk, side), {"round": 1, "attack": 5, "defense": 0})
    page = client.get(table.url).text
    assert "data-leads" in page
    assert "The round is scored with the totals as they stand." in page
