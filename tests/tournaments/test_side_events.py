"""Several events in one room."""

from datetime import timedelta

import pytest
from django.utils import timezone

from tests.fixtures.people import api_for, client_for
from tournaments.models import Round
from tournaments.services import events, manual_pairing, rounds
from tournaments.services.arrangements import arrange_entry


def numbers(round):
    return [table.table for table in round.pairings.exclude(table=None)]


def clashes(day):
    return api_for(day.by).get(f"/api/v1/events/{day.pk}/clashes/").json()


@pytest.mark.parametrize("structure", ["swiss", "round_robin", "single"])
def test_tables_are_numbered_from_the_first(day, structure):
    side = day(8, first_table=101, structure=structure)
    assert numbers(side.play()) == [101, 102, 103, 104]
    assert numbers(side.pair())[:2] == [101, 102]


def test_a_new_first_table_moves_a_preview_but_no_fixed_table_or_published_round(day):
    side = day(8)
    arrange_entry(side.entry("Ana").pk, by=side.by, fixed_table=3)
    first = side.play()
    preview = side.preview()
    seating = side.seating(preview)
    events.update_event(side.pk, by=side.by, first_table=2)
    assert (numbers(first), numbers(preview)) == ([1, 2, 3, 4], [2, 3, 4, 5])
    assert (side.table("Ana", preview).table, side.seating(preview)) == (3, seating)
    events.update_event(side.pk, by=side.by, first_table=21)
    manual_pairing.unseat(preview.pairings.get(table=22).pk, by=side.by)
    manual_pairing.pair_the_rest(preview.pk, by=side.by)
    assert numbers(preview) == [3, 21, 22, 23]


@pytest.mark.parametrize(("before", "after"), [(1, 101), (101, 1), (1, 3), (11, 11)])
def test_a_round_that_is_taken_back_gets_the_new_numbers(day, before, after):
    side = day(8, first_table=before)
    round = side.pair()
    seating = side.seating(round)
    events.update_event(side.pk, by=side.by, first_table=after)
    rounds.take_back_round(round.pk, by=side.by)
    assert (numbers(round), side.seating(round)) == (list(range(after, after + 4)), seating)


def test_whoever_is_out_of_the_bracket_is_free_for_a_side_event(day):
    main, side = day(6, planned_rounds=1, cut_size=4), day(6, first_table=11)
    main.play()
    side.pair()

    def shared():
        return [len(clashes(each)["clashes"][0]["players"]) for each in (main, side)]

    assert shared() == [6, 6]
    main.pair()
    assert shared() == [4, 4]
    main.report_open_tables()
    assert shared() == [2, 2]


def test_the_desk_warns_of_shared_tables_and_players(day):
    main, side = day(23, name="Main"), day(["Wren", "Xia", "Yul", "Zed"], name="Side")
    main.pair()
    side.preview()
    wren = {"name": "Wren", "entry": side.entry("Wren").pk}
    assert clashes(side) == {
        "clashes": [{"event": main.pk, "name": "Main", "tables": [1, 2], "players": [wren]}],
        "free_from": 21,
    }
    assert clashes(main)["clashes"] == [], "a preview is for its own staff"
    desk = client_for(side.by).get(f"/events/{side.pk}/desk/").text
    assert "Tables 1 and 2 are also in" in desk
    assert "Start at table 21" in desk

    events.update_event(side.pk, by=side.by, first_table=21)
    side.pair()
    assert [(c["tables"], len(c["players"])) for c in clashes(main)["clashes"]] == [([], 1)]
    main.drop("Wren")
    assert clashes(side) == clashes(main) == {"clashes": [], "free_from": None}


def test_events_that_are_not_in_the_room_do_not_clash(day):
    league, over, online = day(4), day(4), day(["Yul", "Zed"], game="mon", mode="dealt")
    Round.objects.filter(pk=league.pair().pk).update(published_at=timezone.now() - timedelta(2))
    over.play()
    events.finish_event(over.pk, by=over.by)
    online.pair()
    tonight = day(4)
    tonight.preview()
    assert clashes(tonight)["clashes"] == []


def test_one_projector_follows_the_events_in_the_room(day):
    main, side = day(4, name="Main"), day(["Yul", "Zed"], name="Side")
    later = day(name="Later", starts_at=timezone.now() + timedelta(days=1))
    main.pair()

    def shown(path):
        page = client_for().get(f"/events/projector/{path}")
        return [screen["event"].name for screen in page.context["screens"]], page.context["version"]

    names, version = shown("")
    assert names == ["Main", "Side"]
    assert client_for().get(f"/events/projector/?v={version}").status_code == 204
    side.pair()
    assert shown(f"?v={version}")[1] != version
    assert shown(f"{later.pk},{main.pk},{main.pk},999999/")[0] == ["Later", "Main"]
    assert client_for().get("/events/projector/999999/").status_code == 404
