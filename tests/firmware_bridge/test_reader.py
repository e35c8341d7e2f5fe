from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from firmware_bridge.protocol import SkipReason, frame, parse_line
from firmware_bridge.reader import LineReader

LOG = Path(__file__).with_name("examples") / "one-round.log"
APPLY = "$MYTH,1A2B,14,apply,0,0,73*7D"


def test_a_frame_gives_its_boot_number_event_and_totals():
    assert parse_line(APPLY).as_json() == {
        "boot": "1A2B", "seq": 14, "event": "apply", "attack": 0, "defense": 0, "health": 73,
    }  # fmt: skip
    assert parse_line(frame("MYTH,00ff,3,apply,0,0,-12")).totals.health == -12


@pytest.mark.parametrize(
    "text",
    [
        "Attack: 3 Defense: 2 Health: 80",
        "HEALTH=80, attack=3, Defence=2",
        "defense 2\thealth 80\tattack 3",
        "Attack:3Defense:2Health:80",
        "ATK: 3 | DEF: 2 | HP: 80",
        '{"attack": 3, "defense": 2, "health": 80}',
        "Round 2: enemy attack: 3.00; my defense: 2.00; leader health: 80.",
        "12:01:59.204 -> Attack: 3 Defense: 2 Health: 80",
        "\ufffd\x00Attack: 3 Defense: 2 Health: 80",
    ],
)
def test_a_plain_line_is_read_in_any_case_and_order(text):
    assert parse_line(text).as_json() == {
        "boot": None, "seq": None, "event": None, "attack": 3, "defense": 2, "health": 80,
    }  # fmt: skip


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("Booting...", SkipReason.NOISE),
        (frame("MYTH,1A2B,1,explode,1,0,80"), SkipReason.NOISE),
        ("Attack: 3 \ufffd Defense: 2 Health: 80", SkipReason.NOISE),
        ("Attack: 3 Defense: 2 Health: 8000000", SkipReason.NOISE),
        (APPLY.replace("73", "78"), SkipReason.CHECKSUM),
        (APPLY[:-1], SkipReason.PARTIAL),
        (APPLY[8:], SkipReason.PARTIAL),
        ("ack: 3 Defense: 2 Health: 80", SkipReason.PARTIAL),
        ("Attack: 3 Defense: 2 Health: 8\ufffd", SkipReason.PARTIAL),
        ("Attack: 3.5 Defense: 2 Health: 80", SkipReason.PARTIAL),
        ("Attack: 9 DefAttack: 0 Defense: 0 Health: 71", SkipReason.PARTIAL),
        ("Attack: 3 Defense: 2 Health: 80" + " x" * 100, SkipReason.OVERLONG),
    ],
)
def test_a_damaged_line_is_named_for_its_fault(text, fault):
    assert parse_line(text) is fault


def test_a_repeat_is_no_new_reading():
    reader = LineReader()
    lines = reader.feed(LOG.read_bytes() * 2)
    assert [line.seq for line in lines] == list(range(15))
    assert (reader.repeats, reader.skipped) == (17, {})


def test_a_plain_line_is_new_whenever_the_totals_change():
    text = "".join(f"Attack: {n} Defense: 0 Health: 80\n" for n in (0, 0, 1, 1, 0))
    assert [line.totals.attack for line in LineReader().feed(text.encode())] == [0, 1, 0]


def test_a_frame_is_found_after_noise_or_a_stump_with_no_line_end():
    first, second, third = LOG.read_bytes().split()[:3]
    reader = LineReader()
    lines = reader.feed(b"\xff" * 5000 + first + second[:17] + third + b"\r")
    assert [line.seq for line in lines] == [0, 2]
    assert reader.skipped == {SkipReason.OVERLONG: 1, SkipReason.PARTIAL: 1}


def test_a_line_that_a_pulled_cable_cut_is_dropped():
    reader = LineReader()
    reader.feed(b"Attack: 3 Defense: 2 Health: 8")
    reader.cut()
    assert reader.feed(b"\r\n") == []
    assert reader.skipped == {SkipReason.PARTIAL: 1}


@given(st.lists(st.binary(max_size=300), min_size=15, max_size=15), st.integers(1, 64))
def test_no_noise_between_lines_and_no_size_of_read_changes_the_readings(noises, size):
    frames = LOG.read_bytes().splitlines(keepends=True)
    data = b"".join(noise + line for noise, line in zip(noises, frames, strict=False))
    whole, pieces = LineReader(), LineReader()
    read = [line for at in range(0, len(data), size) for line in pieces.feed(data[at : at + size])]
    assert read == whole.feed(data) == LineReader().feed(LOG.read_bytes())
    assert pieces.skipped == whole.skipped
