"""The compiled binary, in simavr."""

import random
import re
from itertools import permutations

import pytest

from firmware_bridge.protocol import frame, set_line
from firmware_bridge.totals import Chord, Totals
from tests.firmware_bridge.simulator import PROGRAMS, Board, Fingers, compile_sketch, wait

pytestmark = pytest.mark.needs(*PROGRAMS)


def told(lines):
    return [(line.event, *line.totals) for line in lines]


def set_to(*totals):
    return [f"send {set_line(Totals(*totals))}", wait(60)]


def test_ten_attack_against_three_defense_is_seven_damage(board, fingers):
    press = fingers.press
    lines = board.run(press("green", times=10), press("red", times=3), press("green", "red"))
    assert told(lines) == [
        ("start", 0, 0, 80),
        *[("attack", n, 0, 80) for n in range(1, 11)],
        *[("defense", 10, n, 80) for n in range(1, 4)],
        ("apply", 0, 0, 73),
    ]
    assert [line.seq for line in lines] == list(range(15))
    assert re.fullmatch(rb"(\$MYTH,[0-9A-F]{4},[^*]+\*[0-9A-F]{2}\r\n)+", board.output)


@pytest.mark.parametrize(
    ("chord", "outcome"),
    [
        (("green", "red"), ("apply", 0, 0, 77)),
        (("green", "blue"), ("attack", 4, 2, 80)),
        (("red", "blue"), ("defense", 5, 1, 80)),
    ],
)
def test_buttons_up_to_80_ms_apart_are_one_chord_with_no_stray_point(board, chord, outcome):
    script = []
    for seed, apart in enumerate([0, 1, 5, 20, 50, 75, 79, 80, 80, 80]):
        fingers = Fingers(seed, bounce_ms=2 + seed)
        for first, second in permutations(chord):
            # Let go together, far apart each way, and the first before the second is down.
            for first_up, second_up in [(200, 200), (130, 500), (500, 130), (35, 130)]:
                spans = (first, 0, first_up), (second, apart, second_up)
                script += [*set_to(5, 2, 80), *fingers.hold(*spans)]
    assert told(board.run(script))[1:] == [("set", 5, 2, 80), outcome] * 80


def test_green_and_red_further_apart_are_two_presses(board, fingers):
    lines = board.run(fingers.hold(("green", 0, 300), ("red", 90, 300)))
    assert told(lines)[1:] == [("attack", 1, 0, 80), ("defense", 1, 1, 80)]


def test_blue_can_be_held_like_a_shift_key(board, fingers):
    taps = [("green", at, at + 60) for at in (300, 500, 700)]
    lines = board.run(set_to(5, 0, 80), fingers.hold(("blue", 0, 800), *taps))
    assert [line.totals.attack for line in lines[2:]] == [4, 3, 2]


def test_every_tap_of_a_fast_thumb_counts(board, fingers):
    taps = [("green", at, at + 35) for at in range(0, 1400, 70)]
    assert board.run(fingers.hold(*taps))[-1].totals == (20, 0, 80)


def test_a_long_hold_is_one_press(board, fingers):
    assert told(board.run(fingers.hold(("red", 0, 3000))))[1:] == [("defense", 0, 1, 80)]


def test_blue_alone_all_three_and_a_glitch_do_nothing(board, fingers):
    glitch = ["pin 2 0", wait(3), "pin 2 1", wait(200)]
    lines = board.run(fingers.press("blue"), fingers.press("green", "red", "blue"), glitch)
    assert told(lines) == [("start", 0, 0, 80)]


def test_totals_stop_at_their_limits_and_health_may_be_negative(board, fingers):
    press = fingers.press
    floor = board.run(press("green", "blue"), press("red", "blue"))
    assert floor[-1].totals == (0, 0, 80)
    assert board.run(set_to(5, 8, 80), press("green", "red"))[-1].totals == (0, 0, 80)
    top = board.run(set_to(255, 0, 3), press("green"), press("green", "red"))
    assert told(top)[-2:] == [("attack", 255, 0, 3), ("apply", 0, 0, -252)]


def test_random_play_agrees_with_the_halls_model_of_the_buttons(board, fingers):
    chords = random.Random(7).choices(list(Chord), weights=[6, 4, 2, 2, 1], k=200)
    expected = [Totals(0, 0, 80)]
    for chord in chords:
        expected.append(chord.on(expected[-1]))
    lines = board.run(*(fingers.press(*chord.value) for chord in chords))
    assert [line.totals for line in lines] == expected


def test_an_idle_counter_repeats_its_last_line_and_writes_nothing(board, fingers):
    lines = board.run(fingers.press("green"), [wait(5200)])
    assert board.output.decode().split()[1:] == [lines[-1].text] * 6
    assert board.most_writes == 1


def test_the_totals_survive_a_restart_under_a_new_boot(board, fingers):
    before = board.run(set_to(4, 1, 61), fingers.press("green"))
    restarts = [board.run() for _ in range(3)]
    assert [told(lines) for lines in restarts] == [[("start", 5, 1, 61)]] * 3
    assert len({lines[0].boot for lines in [before, *restarts]}) == 4


def test_saves_are_spread_over_the_eeprom(board, fingers):
    board.run(*[fingers.press("green", times=5) + fingers.press("green", "red")] * 100)
    assert 1 < board.most_writes <= 601 // 113 + 1
    assert board.run()[0].totals == (0, 0, 80 - 500)


def test_a_save_that_is_cut_short_leaves_the_one_before(board):
    board.run(*(set_to(n % 7, n % 5, n) for n in range(120)))
    board.run(set_to(9, 4, 300))
    before = board.eeprom.read_bytes()
    board.run(set_to(0, 0, -5))
    after = board.eeprom.read_bytes()
    written = [cell for cell in range(1024) if before[cell] != after[cell]]
    assert len(written) > 9
    for cut in written:
        board.eeprom.write_bytes(after[:cut] + before[cut:])
        assert board.run()[0].totals == (9, 4, 300)


@pytest.mark.parametrize("cells", [bytes(1024), random.Random(1).randbytes(1024)], ids=len)
def test_what_another_sketch_left_in_the_eeprom_is_ignored(board, cells):
    board.eeprom.write_bytes(cells)
    assert told(board.run()) == [("start", 0, 0, 80)]


def test_only_a_whole_and_possible_set_line_is_obeyed(board):
    good = set_line(Totals(1, 2, -3))
    bodies = ["256,0,80", "-1,0,80", "0,0,10000", "0,0", "0,0,80,1", "65537,0,80", "a,b,c"]
    bad = [frame(f"MYTH,SET,{body}") for body in bodies]
    bad += [good.replace("1", "7", 1), good[:-3], good + "0", "AT+GMM", "x" * 200]
    lines = board.run([f"send {line}" for line in [*bad, "~~" + good]], [wait(60)])
    assert told(lines)[1:] == [("set", 1, 2, -3)]


def test_it_builds_for_a_nano_with_other_pins(compiled, tmp_path):
    pins = {"green": 7, "red": 6, "blue": 5}
    defines = " ".join(f"-D{colour.upper()}_PIN={pin}" for colour, pin in pins.items())
    nano = Board(compiled[0], compile_sketch(tmp_path, "nano:cpu=atmega328", defines), tmp_path)
    press = Fingers(pins=pins).press
    lines = nano.run(
        Fingers().press("green"), press("green", times=3), press("red"), press("green", "blue")
    )
    assert lines[-1].totals == (2, 1, 80)
