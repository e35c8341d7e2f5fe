"""Penalties that a score must count, staff who play, and buttons that destroy something."""

import re
from pathlib import Path

import pytest
from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.urls import get_resolver

from accounts.models import AuditEntry
from hall.errors import Question
from matches.scores import Score
from matches.services.results import report_result
from tests.fixtures.people import client_for
from tournaments.services import clock, conduct, events, results, rounds
from tournaments.slips import slip_boxes


def test_a_game_loss_shows_and_a_score_that_leaves_it_out_asks(day):
    friday = day(3)
    round, desk, url = (
        friday.pair("Ana Ben", "Cleo"),
        client_for(friday.by),
        f"/events/{friday.pk}/",
    )
    table = friday.table("Ana")
    offender, other = map(str, table.entries)
    for name in (offender, "Cleo"):
        conduct.penalise(friday.entry(name).pk, "game_loss", "Zqsecret", by=friday.by)
    for page in ("desk/", "desk/boxes/?slip=1", f"tables/{table.pk}/"):
        assert f"Game loss: {offender}" in desk.get(url + page).text
    assert "has a game loss waiting" in desk.get(f"{url}desk/").text
    printed = client_for().get(f"{url}rounds/1/slips/").text
    assert (f"{offender} has a game loss" in printed, "Zqsecret" in printed) == (True, False)
    with pytest.raises(Question):
        report_result(table.match_id, Score((2, 0)), by=friday.actor(other), despite_penalty=True)
    assert results.enter_slip(round, 1, "B", by=friday.by).score == Score((2, 1))
    with pytest.raises(Question, match=r"already.*has a game loss") as asked:
        results.enter_slip(round, 1, "A", by=friday.by)
    entered = results.enter_slip(round, 1, "A", by=friday.by, **asked.value.details["answer"])
    assert entered.score == Score((2, 0))


def test_staff_who_play_rule_on_their_own_table_only_if_there_is_nobody_else(day, ana, ben):
    friday = day(["Olga", "Ben"])
    round, olga = friday.pair(), friday.by
    table, own, opponent = friday.table("Olga"), friday.entry("Olga"), friday.entry("Ben")
    warning = conduct.penalise(own.pk, "warning", "Slow", by=olga)
    assert AuditEntry.objects.filter(action="own match").count() == 1
    events.add_staff(friday.pk, "Ana", "organiser", by=olga)
    for slip in "AD":
        assert results.enter_slip(round, 1, slip, by=olga).status == "reported"
    for ruling in (
        lambda: results.enter_slip(round, 1, "X", by=olga),
        lambda: results.withdraw_table(table.pk, by=olga),
        lambda: conduct.penalise(opponent.pk, "match_loss", "Late", by=olga),
        lambda: conduct.revoke_penalty(own.pk, warning.pk, by=olga),
        lambda: clock.extend_table(table.pk, 5, by=olga),
        lambda: rounds.take_back_round(round.pk, by=olga, discard_results=True),
    ):
        with pytest.raises(PermissionDenied):
            ruling()
    assert results.report_table(table.pk, Score((2, 1)), by=olga, ruling=True).status == "reported"
    assert results.enter_slip(round, 1, "A", by=ana).status == "confirmed"
    with pytest.raises(PermissionDenied, match="your own entry"):
        conduct.revoke_penalty(own.pk, warning.pk, by=olga)


def test_a_pods_slip_has_a_box_for_each_tie_and_keeps_its_letters():
    leaders = [box.score.leaders for box in slip_boxes(4, 1)]
    assert leaders[:6] == [(0,), (1,), (2,), (3,), (0, 1, 2, 3), (0, 1)]
    assert len(set(leaders)) == 15


ASKS = {
    *("drop", "remove", "revoke", "withdraw_deck", "pair_again", "discard", "take_back"),
    *("withdraw", "finish", "repair", "open_lists", "remove_staff", "delete", "undo_advance"),
    "call_off_check",
}
#: Each is undone by itself or by its opposite, or takes nothing away. A slip is asked about.
NEEDS_NO_QUESTION = {
    *("check_in", "check_in_everyone", "admit", "accept_deck", "choose_deck", "passes", "pair"),
    *("pair_the_rest", "publish", "swap", "seat_together", "unseat", "clock", "report", "confirm"),
    *("dispute", "call", "answer", "extend", "correct_bye", "key_slip", "reopen", "paid"),
    *("first_table", "hand_out"),
    *("claim", "hand_back", "take_down", "check_table", "check_random_table"),
}


@pytest.mark.django_db
def test_every_button_that_destroys_something_asks_first():
    routes, buttons = get_resolver().namespace_dict["tournaments"][1].reverse_dict, set()
    for name in filter(lambda key: isinstance(key, str), routes):
        pattern, arguments = routes[name][0][0]
        if "game" not in arguments:
            url = "/events/" + pattern % dict.fromkeys(arguments, 1)
            buttons |= {name} if client_for().get(url).status_code == 405 else set()
    assert buttons == ASKS | NEEDS_NO_QUESTION
    templates = Path(settings.BASE_DIR, "templates/tournaments").rglob("*.html")
    pages = "".join(path.read_text() for path in templates)
    for name in ASKS:
        tags = re.findall(rf"<[^<>]*'tournaments:{name}'[^<>]*>", pages)
        assert tags, name
        assert all("data-confirm" in tag for tag in tags), name
