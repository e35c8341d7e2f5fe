"""The hall's infractions, what a repeat suggests, and who sees penalties from other events."""

import json
from datetime import timedelta

import pytest
from django.core.exceptions import ValidationError
from django.utils import timezone

from accounts import audit
from accounts.actors import SYSTEM
from accounts.services.merging import merge_players
from accounts.services.privacy import erase_player, export_player
from tests.fixtures.people import api_for, client_for
from tournaments.models import Infraction, Penalty
from tournaments.selectors.conduct import read_history, suggestions_for
from tournaments.selectors.exports import export_event
from tournaments.services import conduct, events, infractions
from tournaments.services.imports import import_event


def suggested(entry, infraction):
    return next(each.kind for each in suggestions_for(entry) if each.infraction == infraction)


def test_each_repeat_suggests_the_next_severity_and_forces_none(day, slow_play):
    friday = day(2)
    ana, ladder = friday.entry("Ana"), []
    conduct.penalise(ana.pk, "match_loss", "Something else", by=friday.by)
    conduct.penalise(day(2).entry("Ana").pk, "game_loss", by=friday.by, infraction=slow_play.pk)
    for kind in ("warning", "warning", "game_loss", "match_loss", "disqualification"):
        last = conduct.penalise(ana.pk, kind, by=friday.by, infraction=slow_play.pk)
        ladder.append(suggested(ana, slow_play))
    assert ladder == ["game_loss", "game_loss", "match_loss", *["disqualification"] * 2]
    assert suggested(friday.entry("Ben"), slow_play) == "warning"
    for penalty in (last, ana.penalties.get(kind="match_loss", infraction=slow_play)):
        conduct.revoke_penalty(ana.pk, penalty.pk, by=friday.by)
    assert suggested(ana, slow_play) == "match_loss"


def test_a_lenient_first_penalty_does_not_lower_the_usual_one(day, slow_play):
    friday, cheating = day(2), Infraction.objects.get(name__startswith="Cheating")
    conduct.penalise(friday.entry("Ana").pk, "warning", by=friday.by, infraction=cheating.pk)
    assert suggested(friday.entry("Ana"), cheating) == "disqualification"


def test_renaming_or_retiring_an_infraction_changes_no_penalty(day, slow_play):
    friday = day(2)
    ana, by = friday.entry("Ana"), friday.by
    conduct.penalise(ana.pk, "warning", "Turn 4", by=by, infraction=slow_play.pk)
    infractions.change_infraction(slow_play.pk, name="Stalling", by=by)
    assert suggested(ana, slow_play) == "game_loss"
    infractions.change_infraction(slow_play.pk, retired=True, by=by)
    infractions.add_first_infractions()
    assert not {"Stalling", "Slow play"} & {each.infraction.name for each in suggestions_for(ana)}
    assert str(ana.penalties.get()) == "Warning: Slow play. Turn 4"
    with pytest.raises(ValidationError, match="not on the hall's list"):
        conduct.penalise(ana.pk, "warning", by=by, infraction=slow_play.pk)
    with pytest.raises(ValidationError, match="Choose an infraction, or give a reason"):
        conduct.penalise(ana.pk, "warning", " ", by=by)


def test_the_list_refuses_a_second_spelling_a_ban_and_a_stale_edit(slow_play, judge):
    api, url = api_for(judge), f"/api/v1/infractions/{slow_play.pk}/"
    assert "already" in api.post("/api/v1/infractions/", {"name": " SLOW  play"}).json()["name"][0]
    assert api.patch(url, {"usual_penalty": "ban"}).status_code == 400
    seen = {"revision": api.get(url).json()["revision"]}
    assert api.patch(url, seen | {"usual_penalty": "game_loss"}).json()["name"] == "Slow play"
    assert api.patch(url, seen | {"retired": True}).status_code == 409


def test_an_import_keeps_the_name_of_an_infraction_that_the_hall_lacks(day, slow_play):
    friday = day(2)
    conduct.penalise(friday.entry("Ana").pk, "warning", by=friday.by, infraction=slow_play.pk)
    text = export_event(friday.event, "json", by=friday.by)[1].replace(b"Slow play", b"Juggling")
    copy = import_event(text, friday.event.definition, by=friday.by).event
    penalty = Penalty.objects.get(entry__event=copy)
    assert (penalty.infraction, str(penalty)) == (None, "Warning: Juggling")


def test_the_tabs_come_only_once_they_are_used(day, staff):
    friday = day(8)
    friday.pair()
    desk, url = client_for(friday.by), f"/events/{friday.pk}/"

    def tabs():
        page = desk.get(f"{url}desk/").text
        return [tab for tab in ("Judging", "Penalties") if f">{tab}</a>" in page]

    assert tabs() == []
    for name in ("Ana", "Ben"):
        conduct.penalise(friday.entry(name).pk, "warning", f"Zq{name}", by=friday.by)
    assert tabs() == ["Penalties"]
    staff(friday, "Kim", "judge")
    assert tabs() == ["Judging", "Penalties"]
    listed = desk.get(f"{url}penalties/").text
    assert listed.index("ZqBen") < listed.index("ZqAna")
    assert "By Olga in round 1" in listed


@pytest.fixture
def today(day, slow_play):
    """Ana was warned in last week's event, and has a table in today's."""
    past = day(2, name="Last week")
    past.play()
    conduct.penalise(past.entry("Ana").pk, "warning", "Zqtyped", by=SYSTEM, infraction=slow_play.pk)
    events.finish_event(past.pk, by=past.by)
    today = day(2)
    today.pair()
    return today


def test_a_judge_sees_the_kind_and_the_infraction_but_not_the_reason(today, staff):
    kim, ana = staff(today, "Kim", "judge"), today.entry("Ana")
    page = client_for(kim).get(f"{ana.get_absolute_url()}manage/").text
    assert ("<b>Warning</b>: Slow play" in page, "Zqtyped" in page) == (True, False)
    answer = api_for(kim).get(f"/api/v1{ana.get_absolute_url()}conduct/")
    assert [each["event_name"] for each in answer.json()["history"]] == ["Last week"]
    assert "Zqtyped" not in answer.text
    (reading,) = audit.entries(audit.subject_key(kim.player, today.actor("Ana").player_id))
    assert (reading.player, reading.action) == (kim.player, audit.READ)
    assert read_history(today.entry("Ben"), by=kim) == []


def test_only_a_judge_with_a_need_and_nothing_to_gain_sees_other_events(today, day, staff):
    ana, kim = today.entry("Ana"), staff(today, "Kim", "judge")
    assert len(read_history(ana, by=kim)) == 1
    assert read_history(ana, by=staff(today, "Sam", "scorekeeper")) == []
    only_typed_in = day(["Ana", "Kim"])
    assert read_history(only_typed_in.entry("Ana"), by=today.by) == []
    assert read_history(ana, by=kim) == [], "Kim may now meet Ana in the other event."
    today.report_open_tables()
    events.finish_event(today.pk, by=today.by)
    assert read_history(today.entry("Ana"), by=today.by) == []


def test_the_history_follows_a_merge_and_ends_after_a_year(today, person):
    merge_players(person("Ana K").player_id, today.actor("Ana").player_id, by=SYSTEM)
    assert len(read_history(today.entry("Ana K"), by=today.by)) == 1
    Penalty.objects.update(given_at=timezone.now() - timedelta(days=366))
    assert read_history(today.entry("Ana K"), by=today.by) == []


def test_a_player_downloads_their_infractions_and_deletes_them_with_their_account(today):
    ana, entry = today.actor("Ana").player_id, today.entry("Ana")
    assert "Warning: Slow play. Zqtyped" in json.dumps(export_player(ana, by=SYSTEM), default=str)
    erase_player(ana, by=SYSTEM)
    assert list(Penalty.objects.values_list("infraction", "infraction_name")) == [(None, "")]
    assert read_history(today.event.entries.get(pk=entry.pk), by=today.by) == []
