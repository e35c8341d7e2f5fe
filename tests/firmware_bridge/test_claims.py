"""Where a round ended, and what to press. No database."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from firmware_bridge.checks import presses_between
from firmware_bridge.claims import find_claim
from firmware_bridge.protocol import CounterEvent, CounterLine, counter_line
from firmware_bridge.totals import Chord, Totals
from tests.firmware_bridge.tables import told

FRESH = Totals(0, 0, 80)
totals = st.builds(Totals, st.integers(0, 40), st.integers(0, 40), st.integers(-20, 80))


def line(seq, event, *numbers, boot="1A2B"):
    return counter_line(boot, seq, CounterEvent(event), Totals(*numbers))


@pytest.mark.parametrize(
    ("now", "claim"),
    [
        (line(14, "apply", 0, 0, 73), ((10, 3, 80), True)),
        (line(14, "attack", 11, 3, 80), None),
        (line(16, "attack", 13, 3, 80), None),
        (line(16, "apply", 0, 0, 71), ((12, 3, 80), False)),
        (line(16, "attack", 2, 0, 73), ((10, 3, 80), False)),
        (line(14, "apply", 0, 0, 50), ((33, 3, 80), False)),
        (line(14, "set", 0, 0, 50), None),
        (line(0, "start", 10, 3, 80, boot="1A2C"), None),
        (line(0, "start", 0, 0, 73, boot="1A2C"), ((10, 3, 80), False)),
    ],
)
def test_only_an_apply_with_no_line_lost_before_it_is_sure(now, claim):
    assert find_claim(now, line(13, "defense", 10, 3, 80), FRESH) == claim


@given(st.lists(st.sampled_from(list(Chord)), min_size=1, max_size=12), totals)
def test_no_gap_hides_an_apply_unnoticed(chords, before):
    now = before
    for chord in chords:
        now = chord.on(now)
    event = "apply" if chords[-1] is Chord.APPLY else "attack"
    claim = find_claim(line(5 + len(chords), event, *now), line(5, "attack", *before), FRESH)
    if Chord.APPLY in chords:
        assert claim.totals.damage == before.health - now.health
    else:
        assert claim is None or not claim.sure


@pytest.mark.parametrize(
    ("before", "now", "sure"),
    [
        ((10, 3, 80), (0, 0, 73), True),
        ((10, 3, 80), (10, 3, 73), True),
        ((10, 3, 73), (0, 0, 73), None),
        ((5, 8, 73), (0, 0, 73), True),
        ((5, 8, 80), (0, 0, 80), False),
        ((0, 1, 73), (0, 0, 73), False),
        ((1, 0, 80), (0, 0, 80), None),
        ((4, 2, 80), (3, 2, 80), None),
        ((4, 2, 80), (1, 0, 70), False),
        ((4, 2, 60), (0, 0, 80), None),
    ],
)
def test_a_home_made_sketchs_rounds_are_found_from_its_totals(before, now, sure):
    claim = find_claim(CounterLine("", Totals(*now)), CounterLine("", Totals(*before)), FRESH)
    assert (claim and claim.sure) is sure


@given(totals, totals)
def test_the_presses_lead_to_the_target_unless_health_would_have_to_rise(now, target):
    presses = presses_between(now, target)
    assert (presses is None) == (target.health > now.health)
    for chord, times in presses or ():
        for _ in range(times):
            now = chord.on(now)
    assert presses is None or now == target


def test_the_shorter_way_is_chosen():
    assert told(presses_between(Totals(5, 8, 80), Totals(1, 0, 80))) == [
        ("green+red", 1),
        ("green", 1),
    ]
    assert told(presses_between(Totals(5, 8, 80), Totals(4, 8, 80))) == [("green+blue", 1)]
