"""Where the hall deals, only the moves decide."""

import pytest
from django.core.exceptions import PermissionDenied

from firmware_bridge.models import Counter
from matches.models import Match, Result
from matches.scores import Score
from matches.services.results import report_result, withdraw_result
from realms.registry import get_realm
from realms.selectors.play import current_match
from realms.services.queue import join_queue
from tests.security.calling import rows_of
from tests.security.table import TABLE

pytestmark = pytest.mark.slow

COUNTERS = ("/counters/", "/counter/readings/", "/api/v1/readings/", "/totals/")


@pytest.mark.parametrize("person", ["owner", "judge", "counter"])
def test_no_counter_or_typed_total_changes_a_dealt_game(caller, world, monkeypatch, person):
    """Not even with counters that are paired already, which no dealt match could have."""
    matches = Match.objects.filter(pk__in=Counter.objects.values("match"))
    assert matches.update(mode=Match.Mode.DEALT) == 3
    monkeypatch.setitem(caller.before, "matches_match", rows_of("matches_match"))
    rows = [r for r in TABLE if r.method != "GET" and any(part in r.path for part in COUNTERS)]
    assert len(rows) > 20
    for row in rows:
        changed = caller.call(row, person).changed
        assert [table for table in changed if table.startswith("matches_")] == [], row


def test_a_judge_who_plays_in_a_realm_is_only_a_player(world):
    judge, realm = world.actors["judge"], get_realm(world.mythrel, "gauntlet")
    for actor in (judge, world.actors["player"]):
        join_queue(world.mythrel, realm, by=actor)
    match_id = current_match(judge.player).pk
    with pytest.raises(PermissionDenied):
        report_result(match_id, Score((1, 0)), by=judge)
    ruled = report_result(match_id, Score((0, 1)), by=world.actors["administrator"])
    assert ruled.status == Result.Status.CONFIRMED
    with pytest.raises(PermissionDenied):
        withdraw_result(match_id, by=judge)
