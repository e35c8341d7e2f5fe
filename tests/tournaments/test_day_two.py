"""Advancing the best entries between Swiss rounds."""

import json

import pytest
from django.core.exceptions import ValidationError

from accounts.actors import SYSTEM
from accounts.services.bans import ban_player
from accounts.services.privacy import erase_player
from files.errors import UnreadableInput
from hall.errors import Conflict
from tests.fixtures.events import Day
from tests.fixtures.people import api_for, client_for
from tournaments.selectors.events import last_change
from tournaments.selectors.exports import export_event
from tournaments.selectors.misfits import misfits_of
from tournaments.selectors.placings import placings_of
from tournaments.services import entries, events, rounds
from tournaments.services.advancing import advance, undo_advance
from tournaments.services.imports import import_event
from tournaments.services.repairs import repair_event


@pytest.fixture
def saturday(day):
    """Ana and Elif have 6 points; Cleo, Gus, Ben and Finn 3; Dev and Hana none."""
    made = day(8, planned_rounds=5)
    made.pair("Ana Ben", "Cleo Dev", "Elif Finn", "Gus Hana")
    for name, lost in (("Ana", 0), ("Cleo", 0), ("Elif", 1), ("Gus", 1)):
        made.score(name, 2, lost)
    made.pair("Ana Cleo", "Elif Gus", "Ben Dev", "Finn Hana")
    for name, lost in (("Ana", 0), ("Elif", 1), ("Ben", 1), ("Finn", 1)):
        made.score(name, 2, lost)
    return made


def playing(day):
    return {entry.name for entry in day.event.entries.all() if entry.active}


def test_only_the_best_are_paired_and_the_rest_count_in_tiebreakers(saturday):
    before, api = saturday.standings(), api_for(saturday.by)
    best, url = list(before)[:4], f"/api/v1/events/{saturday.pk}/"
    preview = api.get(f"{url}advance/?top=4").json()
    assert [row["player"] for row in preview["advanced"]] == best
    assert len(playing(saturday)) == 8

    made = api.post(f"{url}advance/", {"top": 4, "seen": preview["seen"]}).json()
    assert made["not_advanced"] == preview["not_advanced"]
    rows = api.get(f"{url}standings/").json()["results"]
    assert [(row["player"], row["omw"]) for row in rows] == [
        (name, float(standing.omw)) for name, standing in before.items()
    ]
    assert [(r["status"], r["kept_from"]) for r in rows] == [("active", None)] * 4 + [
        ("not_advanced", 2)
    ] * 4
    saturday.pair()
    assert set().union(*saturday.seating()) == set(best)


def test_all_with_enough_points_advance(saturday):
    advance(saturday.pk, by=saturday.by, points=3)
    assert playing(saturday) == {"Ana", "Ben", "Cleo", "Elif", "Finn", "Gus"}
    advance(saturday.pk, by=saturday.by, points=4)
    assert playing(saturday) == {"Ana", "Elif"}
    advance(saturday.pk, by=saturday.by, top=50)
    assert len(playing(saturday)) == 8


def test_the_rest_keep_their_places_whatever_day_two_brings(saturday):
    saturday.drop("Dev")
    before = list(saturday.standings())
    advance(saturday.pk, by=saturday.by, top=4)
    for _ in range(3):
        saturday.pair()
        saturday.score(before[3], 0, 2)
        saturday.report_open_tables()
    after = saturday.standings()
    fourth, fifth = after[before[3]], after[before[4]]
    assert (fourth.points, fifth.points) == (3, 3)
    assert fourth.omw < fifth.omw or fourth.gw < fifth.gw, "so tiebreakers could pass them"
    assert list(after)[3:] == before[3:]
    events.finish_event(saturday.pk, by=saturday.by)
    assert [placing.standing.entry for placing in placings_of(saturday.event)] == [
        row.entry for row in after.values()
    ]
    table = client_for().get(f"/events/{saturday.pk}/standings/").text
    assert (table.count("Did not advance after round 2"), table.count("as after round 2")) == (1, 4)
    url = f"/events/{saturday.pk}/entries/{fifth.entry}/tiebreakers/"
    assert "the figures of that round" in client_for().get(url).text


def test_a_third_day_keeps_both_sets_of_places(day):
    made = day(16, planned_rounds=6)
    kept = []
    for top in (10, 4):
        made.play(2)
        kept = list(made.standings())[top:]
        advance(made.pk, by=made.by, top=top)
    made.play(2)
    assert list(made.standings())[4:] == kept
    assert [row.kept_from for row in made.standings().values()] == [None] * 4 + [4] * 6 + [2] * 6


def test_a_leader_who_dropped_makes_room(saturday):
    order = list(saturday.standings())
    saturday.drop(order[0])
    advance(saturday.pk, by=saturday.by, top=2)
    assert playing(saturday) == set(order[1:3])
    undo_advance(saturday.pk, by=saturday.by)
    assert playing(saturday) == set(order[1:])


def test_it_is_undone_until_the_next_round_is_published(saturday):
    api, url = api_for(saturday.by), f"/api/v1/events/{saturday.pk}/advance/"
    preview = saturday.preview()
    api.post(url, {"top": 4})
    assert len(saturday.seating(preview)) == 2
    assert api.delete(url).status_code == 204
    assert len(saturday.seating(preview)) == 4
    assert not saturday.event.entries.exclude(out_after=None).exists()

    api.post(url, {"top": 4})
    third = saturday.pair()
    refusal = api.delete(url)
    assert (refusal.status_code, len(playing(saturday))) == (409, 4)
    assert "Round 3 is published" in refusal.text
    rounds.take_back_round(third.pk, by=saturday.by)
    assert len(playing(saturday)) == 4
    rounds.take_back_round(saturday.round.pk, by=saturday.by, discard_results=True)
    assert len(playing(saturday)) == 8


def test_an_undo_brings_back_nobody_who_is_banned_or_deleted(saturday):
    advance(saturday.pk, by=saturday.by, points=3)
    dev, hana = (saturday.actor(name).player_id for name in ("Dev", "Hana"))
    ban_player(dev, "Rude", by=SYSTEM)
    erase_player(hana, by=SYSTEM)
    assert len(advance(saturday.pk, by=saturday.by, top=8).advancing) == 6
    undo_advance(saturday.pk, by=saturday.by)
    assert len(playing(saturday)) == 6


def test_an_organiser_can_let_one_more_in(saturday):
    advance(saturday.pk, by=saturday.by, points=3)
    entries.admit(saturday.entry("Dev").pk, by=saturday.by)
    saturday.play()
    assert saturday.standings()["Dev"].kept_from is None
    assert len(saturday.standings()["Dev"].rounds) == 3


def test_a_correction_that_changes_who_advances_is_offered_a_repair(saturday):
    advance(saturday.pk, by=saturday.by, points=3)
    saturday.score("Ana", 2, 1)
    assert misfits_of(saturday.event) == []
    saturday.score("Dev", 2, 0)
    [misfit] = misfits_of(saturday.event)
    assert misfit.text == "After a correction, Dev would advance, and Ben would not advance."
    repair_event(saturday.pk, "advance", by=saturday.by)
    assert {"Dev", "Ben"} & playing(saturday) == {"Dev"}
    assert misfits_of(saturday.event) == []


def test_a_preview_that_is_out_of_date_is_refused(saturday):
    seen = last_change(saturday.event)
    saturday.drop("Ana")
    with pytest.raises(Conflict, match="Ana dropped"):
        advance(saturday.pk, by=saturday.by, top=4, seen=seen)


def test_refusals_name_the_cause(saturday, day):
    def refused(event, words, **rule):
        with pytest.raises(ValidationError, match=words):
            advance(event.pk, by=event.by, **rule)

    refused(saturday, "either")
    refused(saturday, "either", top=4, points=3)
    refused(saturday, "0 would advance", points=7)
    saturday.pair()
    refused(saturday, "A result is still missing", top=4)
    desk = client_for(saturday.by).get(f"/events/{saturday.pk}/advance/", follow=True)
    assert desk.redirect_chain == [(f"/events/{saturday.pk}/desk/", 302)]
    assert "A result is still missing" in desk.text
    other = day(4, structure="round_robin")
    refused(other, "between two Swiss rounds", top=2)
    other.play()
    refused(other, "between two Swiss rounds", top=2)


def test_an_export_carries_the_advance(saturday):
    advance(saturday.pk, by=saturday.by, top=4)
    content = export_event(saturday.event, "json", by=saturday.by)[1]
    copy = Day(import_event(content, saturday.event.definition, by=saturday.by).event, saturday.by)
    assert playing(copy) == playing(saturday)
    undo_advance(copy.pk, by=copy.by)
    assert len(playing(copy)) == 8

    document = json.loads(content)
    del document["rounds"][1]["advance_top"]
    with pytest.raises(UnreadableInput, match="did not advance"):
        import_event(json.dumps(document).encode(), copy.event.definition, by=copy.by)
