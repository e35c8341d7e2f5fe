"""Bouncing presses, the compiled sketch, a pty, pyserial, the bridge and the hall."""

import re
import signal

import pytest

from firmware_bridge.protocol import set_line
from firmware_bridge.services import controls, rounds
from firmware_bridge.services.pairing import pair_counter
from firmware_bridge.totals import Totals
from matches.services.results import confirm_result
from tests.firmware_bridge.simulator import PROGRAMS, wait
from tests.firmware_bridge.tables import health, team_of
from tests.fixtures.halls import MYTHHALL, Hall, eventually

pytestmark = pytest.mark.needs(*PROGRAMS)


def test_presses_on_the_board_become_a_match(
    board, fingers, live_server, table, ana, ben, tmp_path
):
    def press(attack=0, defense=0, end=True):
        presses = fingers.press("green", times=attack) + fingers.press("red", times=defense)
        board.play(["pace 0", *presses, *(fingers.press("green", "red") if end else []), "pace 1"])

    def shows(*totals):
        eventually(lambda: (last := counter.readings.last()) and last.totals == totals, 30)

    for number, attack in enumerate([10, 10, 5, 5], start=1):
        rounds.type_totals(table.pk, 1, round=number, attack=attack, defense=1, by=ben)
    counter = pair_counter(table.pk, 0, "bridge", by=ana)
    laptop, said = Hall(tmp_path / "laptop"), tmp_path / "bridge.txt"
    command = [*MYTHHALL, "counter_bridge", board.port, "--server", live_server.url]
    board.run([f"send {set_line(Totals(0, 0, 41))}", wait(60)])
    board.plug_in()
    with laptop.running([*command, "--code", counter.code], said) as bridge:
        shows(0, 0, 41)
        controls.set_counter(counter.pk, Totals(0, 0, 80), by=ana)
        shows(0, 0, 80)
        press(10, 3)
        board.garble(b"\xff\x00boot\r\n$MYTH,00")
        press(5, 8)
        press(6, end=False)
        shows(6, 0, 73)
        board.unplug()
        eventually(lambda: "Unplugged" in said.read_text())
        board.plug_in()
        eventually(lambda: counter.readings.last().event == "start", 30)
        press(0, 2)
        press(9)
        shows(0, 0, 60)
        bridge.send_signal(signal.SIGINT)
        assert bridge.wait(20) == 0

    assert team_of(table, 0).column.rounds == [(10, 3, 80), (5, 8, 73), (6, 2, 73), (9, 0, 69)]
    assert health(table) == [60, 54]
    assert confirm_result(table.pk, table.match.result.number, by=ben).wins == [1, 0]
    # Opening or pulling the cable may cut a line too.
    assert set(re.findall(r"\d (noise|partial)", said.read_text())) == {"noise", "partial"}
    assert not list(laptop.data.glob("**/*.sqlite3"))
