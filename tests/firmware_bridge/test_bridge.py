"""`counter_bridge`. A test without `db` would fail if the command touched the database."""

import errno
import io
import os
from pathlib import Path

import pytest
import serial
from serial.tools.list_ports_common import ListPortInfo

from firmware_bridge.bridge import ports
from firmware_bridge.bridge.spool import Spool
from firmware_bridge.bridge.status import StatusLine
from firmware_bridge.management.commands import counter_bridge
from firmware_bridge.services.pairing import pair_counter, revoke_counter
from tests.firmware_bridge.tables import team_of
from tests.fixtures.halls import free_port
from tests.fixtures.running import run_command

LOG = Path(__file__).with_name("examples") / "one-round.log"
LAST = {"boot": "1A2B", "seq": 14, "event": "apply", "attack": 0, "defense": 0, "health": 73}
PLAIN = "Attack: 10 Defense: 3 Health: 80\nAttack: 0 Defense: 0 Health: 73\n"


def bridge(*arguments):
    return run_command("counter_bridge", *arguments)


@pytest.fixture(autouse=True)
def plugged_in(monkeypatch, settings, tmp_path):
    """The ports that this computer shows: none but those that a test adds."""
    found = []
    monkeypatch.setattr(ports, "comports", lambda: found)
    settings.DATA_DIR = tmp_path
    return found


@pytest.fixture
def pty():
    opened = []

    def make():
        opened.extend(os.openpty())
        return opened[-2], os.ttyname(opened[-1])

    yield make
    for each in opened:
        os.close(each)


def usb(device, vid=0x2341, serial_number=None):
    port = ListPortInfo(device, skip_link_detection=True)
    port.vid, port.serial_number = vid, serial_number
    return port


@pytest.mark.parametrize("flags", [["--print"], ["--json"], ["--print", "--json"]])
def test_a_log_gives_one_object_for_each_new_reading(flags):
    ran = bridge(LOG, *flags)
    assert (ran.exit, len(ran.objects), ran.objects[-1]) == (0, 15, LAST)
    assert ran.err == "15 read, 1 repeated.\n"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_a_log_is_read_in_any_encoding_and_with_no_last_line_end(tmp_path, encoding):
    path = tmp_path / "saved.txt"
    path.write_text(PLAIN.strip(), encoding=encoding)
    assert [each["health"] for each in bridge(path, "--print").objects] == [80, 73]


def test_what_is_skipped_is_counted(tmp_path):
    path = tmp_path / "noisy.log"
    faults = b"\xff\xfe\0\x13\r\n$MYTH,1A2B,1,at\r\n$MYTH,1A2B,1,attack,9,0,80*38\r\n"
    path.write_bytes(faults + b"x" * 500_000 + b"\n" + LOG.read_bytes())
    ran = bridge(path)
    assert ran.out.splitlines()[-1] == "apply: attack 0, defense 0, health 73"
    assert "skipped 1 noise, 1 partial, 1 bad checksum, 1 overlong" in ran.err


def test_a_missing_log_is_named(tmp_path):
    ran = bridge(tmp_path / "gone.log", "--json")
    assert (ran.exit, ran.objects[0]["error"]["line"]) == (2, None)
    assert "gone.log: The file cannot be opened" in ran.err


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--token", "x"], "give --server with either"),
        (["--server", "ftp://127.0.0.1", "--token", "x"], "is not an address"),
        (["--server", "127.0.0.1:port", "--token", "x"], "is not an address"),
        (["--server", "127.0.0.1", "--token", "a\nb"], "not a counter's token"),
        (["--set", "0,0,80"], "needs a board"),
    ],
)
def test_options_that_cannot_work_are_explained(arguments, said):
    ran = bridge(LOG, *arguments)
    assert ran.exit == 2
    assert said in ran.err


def test_the_one_board_is_found_and_else_the_candidates_are_listed(plugged_in):
    plugged_in.append(usb("built-in", vid=None))
    assert "No board was found" in bridge().err
    plugged_in.append(usb("uno"))
    assert ports.find_board() == "uno"
    plugged_in.append(usb("clone", vid=0x1A86))
    ran = bridge()
    assert (ran.exit, ran.err.count("(may be a counter)")) == (2, 2)
    assert "built-in" in bridge("--list").out


def test_a_busy_or_forbidden_port_says_what_to_do(pty):
    _, device = pty()
    with serial.Serial(device, exclusive=True):
        ran = bridge(device)
    assert ran.exit == 2
    assert "is in use. Close the Arduino IDE's Serial Monitor" in ran.err
    assert "dialout" in ports.explain(device, serial.SerialException(errno.EACCES, "denied"))


def test_a_board_is_found_again_under_another_name(pty, plugged_in):
    (_, old), (board, new) = pty(), pty()
    plugged_in.append(usb(old, serial_number="ours"))
    port = ports.Port(old, 9600)
    port.close()
    plugged_in[:] = [usb(old, serial_number="the other team's")]
    assert port.read() is None
    plugged_in.append(usb(new, serial_number="ours"))
    assert port.read() == b""
    os.write(board, b"$")
    assert port.read() == b"$"
    port.close()


def test_the_spool_keeps_its_order_through_a_crash(tmp_path):
    sent = [{"key": str(n), "line": "x"} for n in range(700)]
    Spool(tmp_path).add(sent[:600])
    (tmp_path / "000000000003-cut.draft").write_text('[{"key"')
    Spool(tmp_path).add(sent[600:])
    spool = Spool(tmp_path)
    assert spool.oldest() == sent[:500]
    spool.remove(spool.oldest())
    assert Spool(tmp_path).oldest() == sent[500:]


def test_on_a_terminal_the_status_line_is_rewritten():
    screen = io.StringIO()
    screen.isatty = lambda: True
    status = StatusLine(screen)
    for figures in ("10 read", "10 read", "9"):
        status.show("Reading.", figures)
    assert screen.getvalue() == "Reading.\n\r10 read\r9      "


def test_readings_wait_on_disk_for_the_hall_and_a_log_sent_twice_counts_once(
    live_server, table, ana, tmp_path, monkeypatch
):
    counter = pair_counter(table.pk, 0, "bridge", by=ana)
    empty, plain = tmp_path / "empty.log", tmp_path / "plain.log"
    empty.touch()
    plain.write_text(PLAIN)
    there = ["--server", live_server.url, "--code", counter.code]
    assert "No counter waits" in bridge(empty, *there[:3], "AAAAAA").err
    assert bridge(empty, *there).exit == 0

    with monkeypatch.context() as hurry:
        hurry.setattr(counter_bridge, "PATIENCE_SECONDS", 0.2)
        away = bridge(plain, "--server", f"127.0.0.1:{free_port()}", *there[2:])
    assert away.exit == 2
    assert "Readings not sent: 2" in away.err

    for log in empty, plain:
        assert bridge(log, *there).exit == 0
        assert team_of(table, 0).column.rounds == [(10, 3, 80)]
        assert counter.readings.count() == 2

    revoke_counter(counter.pk, by=ana)
    refused = bridge(LOG, *there)
    assert refused.exit == 2
    assert "has been unpaired" in refused.err
