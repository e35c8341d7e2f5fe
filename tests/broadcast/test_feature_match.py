"""Choosing the feature match, and moving it to the camera."""

import pytest
from django.core.exceptions import ValidationError

from broadcast.services import features
from feed.models import Change
from hall.errors import Conflict, Question
from tests.broadcast.shows import begin, feature, overlay
from tests.fixtures.people import client_for
from tournaments.selectors.deck_checks import checks_of
from tournaments.selectors.events import last_change
from tournaments.selectors.rounds import tables_of
from tournaments.selectors.versions import entry_version
from tournaments.services import arrangements, deck_checks, manual_pairing, results, rounds


@pytest.fixture
def friday(day):
    friday = day(7)
    friday.pair("Ana Ben", "Cleo Dev", "Elif Finn", "Gus")
    features.set_up_stream(friday.pk, camera_table=1, by=friday.by)
    return friday


def numbers(day):
    return [day.table(name).table for name in ("Ana", "Cleo", "Elif")]


def test_the_feature_match_swaps_with_the_cameras_table_and_only_those_phones_follow(friday):
    playing = begin(friday, friday.table("Elif"))
    seats = {name: friday.entry(name) for name in ("Ana", "Cleo", "Elif")}
    before = {name: entry_version(friday.pk, entry.pk) for name, entry in seats.items()}
    table = feature(friday, "Elif")
    assert numbers(friday) == [3, 2, 1]
    assert (table.match_id, table.match.title) == (playing.pk, "Friday Night: round 1, table 1")
    assert playing.game is not None
    redrawn = {n for n, entry in seats.items() if entry_version(friday.pk, entry.pk) > before[n]}
    assert redrawn == {"Ana", "Elif"}
    told = {
        n
        for n, e in seats.items()
        if "on the stream" in client_for().get(e.get_absolute_url()).text
    }
    assert told == {"Elif"}
    assert Change.objects.last().kind == Change.Kind.ROUND_CHANGED


def test_a_deck_check_follows_its_table(friday):
    deck_checks.check_table(friday.table("Elif").pk, by=friday.by)
    feature(friday, "Elif")
    assert [check.table for check in checks_of(friday.event)] == [1, 1]


def test_a_slip_printed_before_the_move_is_asked_about(friday):
    feature(friday, "Elif")
    with pytest.raises(Question, match=r"Slip 1 was for (Ana v Ben|Ben v Ana)"):
        results.enter_slip(friday.round, 1, "A", by=friday.by, names_checked=False)
    results.enter_slip(friday.round, 1, "A", by=friday.by, edition=2, names_checked=False)
    assert (friday.table("Elif").in_play, friday.table("Ana").in_play) == (False, True)


def test_the_camera_may_stand_beyond_the_events_tables_and_a_round_has_one_feature(friday):
    features.set_up_stream(friday.pk, camera_table=40, by=friday.by)
    feature(friday, "Cleo")
    assert numbers(friday) == [1, 40, 3]
    feature(friday, "Elif")
    assert numbers(friday) == [1, 3, 40]
    assert [table.table for table in tables_of(friday.round) if table.featured] == [40]


@pytest.mark.parametrize(("name", "fixed"), [("Ana", 1), ("Finn", 3)])
def test_nobody_is_moved_from_a_fixed_table(friday, name, fixed):
    arrangements.arrange_entry(friday.entry(name).pk, fixed_table=fixed, by=friday.by)
    with pytest.raises(ValidationError, match=f"{name} has the fixed table {fixed}"):
        feature(friday, "Elif")
    assert overlay(friday) is None
    feature(friday, "Elif", move=False)
    assert (numbers(friday), overlay(friday)["table"]) == ([1, 2, 3], 3)


def test_a_stale_button_a_bye_and_a_finished_table_are_refused(friday):
    seen, gone = last_change(friday.event), friday.table("Ana").pk
    ids = [friday.entry(name).pk for name in ("Ana", "Cleo")]
    manual_pairing.swap_entries(friday.round.pk, *ids, by=friday.by)
    with pytest.raises(Conflict, match="swapped Ana and Cleo"):
        feature(friday, "Elif", seen=seen)
    with pytest.raises(Conflict, match="paired again"):
        features.feature_table(gone, by=friday.by)
    with pytest.raises(ValidationError, match="Nobody plays"):
        feature(friday, "Gus")
    friday.score("Elif", 2, 0)
    with pytest.raises(Conflict, match="has its result"):
        feature(friday, "Elif")


def test_a_previews_feature_shows_once_it_is_published_with_clean_slips(friday):
    feature(friday, "Ana")
    friday.report_open_tables()
    preview = friday.preview()
    last = tables_of(preview).get(table=3)
    features.feature_table(last.pk, by=friday.by)
    assert (overlay(friday)["round"], overlay(friday)["result"] != "") == (1, True)
    rounds.publish_round(preview.pk, by=friday.by)
    assert (overlay(friday)["id"], overlay(friday)["table"]) == (last.pk, 1)
    assert not friday.event.former_tables.exists()
    friday.report_open_tables()
    friday.pair()
    assert overlay(friday) is None


def test_an_event_that_is_not_streamed_has_no_tab_for_it(day):
    friday = day(2)
    desk = client_for(friday.by)
    friday.pair()
    assert "/stream/" not in desk.get(f"/events/{friday.pk}/desk/").text
    feature(friday, "Ana")
    assert "/stream/" in desk.get(f"/events/{friday.pk}/desk/").text
