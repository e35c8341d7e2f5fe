from datetime import UTC, datetime, timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from accounts.actors import SYSTEM
from accounts.services.bans import ban_player
from cards.models import Printing
from hall.background import PERIODIC_TASKS
from matches.scores import Score
from matches.services.results import report_result
from ratings.services.rating import update_ratings
from realms import tasks
from realms.models import LedgerEntry, Season
from realms.registry import get_realm
from realms.selectors.collection import holdings
from realms.selectors.rankings import season_at, season_table
from realms.services.lobby import update_realm
from tests.fixtures.people import api_for, client_for
from tests.fixtures.ratings import ratings_now
from tests.realms.conftest import beat


@pytest.fixture
def league(mythrel):
    update_realm(mythrel, get_realm(mythrel, "league"), least_level=1, by=SYSTEM)
    return lambda winner, loser: beat(mythrel, "league", winner, loser)


def weeks_pass(weeks=1):
    gone = timedelta(weeks=weeks)
    Season.objects.update(starts_at=F("starts_at") - gone, ends_at=F("ends_at") - gone)


def winnings(actor):
    return {"promo" if h.item.promo else h.item.kind: h.count for h in holdings(actor.player)}


def test_a_season_runs_from_monday_to_monday_in_the_halls_time_zone(mythrel):
    realm = get_realm(mythrel, "league")
    with timezone.override("Europe/Berlin"):
        season = season_at(mythrel, realm, datetime(2027, 3, 21, 23, tzinfo=UTC))
    assert season.starts_at == datetime(2027, 3, 21, 23, tzinfo=UTC)
    assert season.ends_at == datetime(2027, 3, 28, 22, tzinfo=UTC)
    season.save()
    with timezone.override("Asia/Tokyo"):
        assert season_at(mythrel, realm, season.ends_at).starts_at == season.ends_at


def test_the_top_five_win_once_however_late_and_often_beat_comes(league, person):
    players = [person(name) for name in "ABCDEFG"]
    for place, winner in enumerate(players[:5]):
        for _ in range(2 if place == 0 else 1):
            league(winner, players[5 + place % 2])
    tasks.close_seasons()
    assert not LedgerEntry.objects.exists()
    order = [line.player.name for line in season_table(Season.objects.get())]

    weeks_pass(3)
    tasks.close_seasons()
    tasks.close_seasons()
    assert tasks.close_seasons.name in PERIODIC_TASKS
    assert order[0] == "A"
    first, *others = (winnings(players["ABCDEFG".index(name)]) for name in order)
    assert first == {"booster": 5, "promo": 1}
    assert others == [{"booster": 4}, {"booster": 3}, {"booster": 2}, {"booster": 1}, {}, {}]


def test_each_week_is_rated_afresh_while_the_ladder_goes_on(league, ana, ben):
    league(ana, ben)
    league(ana, ben)
    update_ratings()
    table = season_table(Season.objects.get())
    assert {line.player.name: line.rating for line in table} == ratings_now(ladder="league")
    weeks_pass()
    league(ben, ana)
    tasks.close_seasons()
    this, last = Season.objects.all()
    assert [(line.player.name, line.rating) for line in season_table(this)] == [
        ("Ben", 1208),
        ("Ana", 1192),
    ]
    assert [(line.player.name, line.won) for line in season_table(last)] == [("Ana", 2), ("Ben", 0)]


def test_a_closed_season_stands_and_shows_its_prizes(league, ana, ben):
    table = league(ana, ben)
    weeks_pass()
    tasks.close_seasons()
    report_result(table.pk, Score((0, 1)), by=SYSTEM)
    season = Season.objects.get()
    first = api_for().get(f"/api/v1/online/seasons/{season.pk}/table/").json()["results"][0]
    assert (first["player"], first["prize"]["transfers"][0]["count"]) == ("Ana", 5)
    assert "5 boosters, " in client_for().get(season.get_absolute_url()).text


def test_a_banned_player_wins_nothing_and_a_hall_without_promos_gives_a_booster(league, ana, ben):
    league(ana, ben)
    ban_player(ana.player_id, "Cheating", by=SYSTEM)
    Printing.objects.filter(kind="promo").update(removed_at=timezone.now())
    weeks_pass()
    tasks.close_seasons()
    assert (winnings(ana), winnings(ben)) == ({}, {"booster": 6})
