"""Pairing, tokens and the rest of the API."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts import hooks
from accounts.limits import RateLimit
from firmware_bridge.models import Counter
from firmware_bridge.protocol import MAX_BATCH
from firmware_bridge.services import pairing
from matches.services.games import sit_down
from tests.firmware_bridge.tables import Lines, health
from tests.fixtures.people import api_for

INGEST = "/api/v1/counter/readings/"


def as_counter(token):
    client = api_for()
    client.credentials(HTTP_AUTHORIZATION=f"Bearer {token}")
    return client


def send(token, lines):
    return as_counter(token).post(INGEST, {"readings": [{"line": line} for line in lines]})


def pair(table, by, **given):
    return api_for(by).post(f"/api/v1/matches/{table.pk}/counters/", {"side": 0, **given})


def redeem(code):
    return api_for().post("/api/v1/counter/pair/", {"code": code})


def test_a_code_gives_a_token_once_however_it_is_typed(table, ana):
    code = pair(table, ana).json()["code"]
    token = redeem(f" {code[:3].lower()}-{code[3:]} ").json()["token"]
    assert token not in str(Counter.objects.values().get())
    assert "works once" in redeem(code).json()["detail"]
    assert redeem("---").status_code == 400
    assert send(token, []).json()["team"] == "Ana"


def test_a_code_expires(table, ana):
    code = pair(table, ana).json()["code"]
    Counter.objects.update(paired_at=timezone.now() - timedelta(minutes=16))
    assert redeem(code).status_code == 400


def test_wrong_codes_are_limited_and_right_ones_cost_nothing(table, ana, monkeypatch):
    monkeypatch.setattr(pairing, "WRONG_CODES", RateLimit("wrong codes", 2, minutes=5))
    assert [redeem(pair(table, ana).json()["code"]).status_code for _ in range(3)] == [200] * 3
    assert [redeem("AAAAAA").status_code for _ in range(3)] == [400, 400, 429]


def test_a_counters_token_does_nothing_else_and_a_players_sends_no_readings(table, anas, ana):
    client = as_counter(anas.token)
    assert client.post(f"/api/v1/matches/{table.pk}/counters/", {"side": 1}).status_code == 401
    assert client.delete(f"/api/v1/counters/{anas.pk}/").status_code == 401
    assert api_for(ana).post(INGEST, {"readings": []}).status_code == 401
    assert send("", []).status_code == 401


@pytest.mark.parametrize("how", ["unpaired", "replaced", "banned"])
def test_a_revoked_token_is_refused_and_its_readings_are_kept(table, anas, ana, judge, how):
    anas.points(2).send()
    if how == "unpaired":
        assert api_for(ana).delete(f"/api/v1/counters/{anas.pk}/").status_code == 204
    elif how == "replaced":
        pair(table, ana)
    else:
        hooks.player_banned(ana.player, judge)
    assert send(anas.token, anas.points(1).take()).status_code == 401
    listed = api_for().get(f"/api/v1/counters/{anas.pk}/readings/").json()["results"]
    assert [(each["seq"], each["attack"]) for each in listed] == [(0, 0), (1, 1), (2, 2)]


def test_only_the_team_or_an_official_pairs_or_unpairs(table, anas, ana, ben, judge, person):
    sit_down(table.pk, by=ana)
    stranger = person("Cai")
    for actor in ben, stranger:
        assert api_for(actor).delete(f"/api/v1/counters/{anas.pk}/").status_code == 403
    statuses = [pair(table, by).status_code for by in (None, stranger, ben, ana, judge)]
    assert statuses == [401, 403, 403, 201, 201]


def test_a_game_without_the_counter_or_a_dealt_one_takes_none(playing, ana, ben):
    for table in playing("mythrel", ana, ben), playing("myth", ana, ben, mode="dealt"):
        assert pair(table, ana).json() == {"detail": "This match is not played with counters."}
        assert api_for().get(f"/api/v1/matches/{table.pk}/counters/").status_code == 404


def test_bad_lines_are_counted_and_spoil_no_batch(anas):
    good = Lines().points(1).take()
    answer = send(anas.token, ["\0boot", "", good[0][:-1], "x" * 5000, *good, good[1]]).json()
    assert (answer["stored"], answer["repeated"], answer["skipped"]) == (2, 1, 4)
    assert send(anas.token, good[:1] * (MAX_BATCH + 1)).status_code == 400


def test_a_round_is_played_through_the_api(table, bens, ana, ben):
    client = api_for(ana)
    url = f"/api/v1/counters/{pair(table, ana, on_screen=True).json()['counter']['id']}"
    client.post(f"{url}/set/", {"attack": 9, "defense": 3, "health": 80})
    client.post(f"{url}/press/", {"chord": "green", "key": "a"})
    team = client.post(f"{url}/press/", {"chord": "green+red", "key": "b"}).json()["teams"][0]
    assert team["rounds"] == [{"attack": 10, "defense": 3, "health": 80}]

    send(bens.token, bens.round(6, 2).take()[-1:])
    question = client.get(f"/api/v1/matches/{table.pk}/counters/").json()["teams"][1]["question"]
    assert (question["sure"], question["ended_with"]["attack"]) == (False, 4)
    given = {"round": 1, "attack": 7, "defense": 2}
    panel = api_for(ben).post(f"/api/v1/readings/{question['id']}/round/", given).json()
    assert (panel["rounds_scored"], health(table)) == (1, [73, 75])
    assert panel["teams"][1]["check"]["differences"] == [
        {"total": "health", "counter": 76, "record": 75}
    ]

    stands = {"stands": "counter", "reading": question["id"]}
    assert api_for(ben).post(f"/api/v1/counters/{bens.pk}/settle/", stands).status_code == 200
    assert health(table) == [73, 76]

    totals = f"/api/v1/matches/{table.pk}/sides/0/totals/"
    assert len(client.post(totals, given | {"round": 2}).json()["teams"][0]["rounds"]) == 2
    assert len(client.delete(f"{totals}?round=2").json()["teams"][0]["rounds"]) == 1


def test_a_merged_players_counters_follow_them(anas, ana, person):
    kept = person("Anna")
    hooks.players_merged(kept.player, ana.player)
    exported = {
        key: rows for part in hooks.player_exported(kept.player) for key, rows in part.items()
    }
    assert [row["side"] for row in exported["counters"]] == [0]
