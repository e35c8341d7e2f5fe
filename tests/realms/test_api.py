import pytest

from cards.models import CardSet
from decks.services.decks import create_deck
from tests.fixtures.people import api_for
from tests.realms.conftest import give_scales

API = "/api/v1/online"


def results(client, path):
    return client.get(API + path).json()["results"]


def test_a_match_from_the_queue_to_the_rankings(mythrel, ana, ben):
    first, second = api_for(ana), api_for(ben)
    deck = create_deck(mythrel, "Mine", mythrel.samples.decks[0].text, by=ana).deck_id
    wish = {"game": "mythrel", "realm": "origin"}
    assert second.post(f"{API}/queue/", wish | {"deck": deck}).status_code == 400
    waiting = first.post(f"{API}/queue/", wish | {"deck": deck}).json()
    assert (waiting["match"], waiting["waiting"]["realm"]) == (None, "origin")
    assert [realm["waiting"] for realm in results(second, "/realms/?game=mythrel")] == [
        0,
        1,
        0,
        0,
        0,
    ]

    preset = results(second, "/presets/?game=mythrel&realm=origin")[0]["name"]
    match = second.post(f"{API}/queue/", wish | {"preset": preset}).json()["match"]
    assert first.delete(f"{API}/queue/").json() == {"match": match, "waiting": None}
    assert second.post(f"{API}/matches/{match}/leave/").status_code == 204
    top = results(api_for(), "/rankings/?game=mythrel")[0]
    assert (top["player"], top["won"], top["level"]) == ("Ana", 1, 1)


def test_an_invitation_and_a_practice_game(samples, ana, ben):
    samples("mon")
    table = {"game": "mon", "options": {"dark_bonus": "on"}}
    made = api_for(ana).post(f"{API}/invitations/", table).json()
    assert api_for(ana).get(f"{API}/queue/").json()["waiting"]["invitation"] == made["secret"]
    accepted = api_for(ben).post(f"{API}/invitations/{made['secret']}/accept/").json()
    assert accepted == api_for().get(f"{API}/invitations/{made['secret']}/").json()
    assert (accepted["seated"], accepted["options"]["dark_bonus"]) == (["Ana", "Ben"], "on")
    assert (
        api_for(ana).post(f"{API}/practice/", {"game": "mon"}).json()["match"] > accepted["match"]
    )


def test_a_booster_from_its_grant_to_a_gift(mythrel, ana, ben, administrator):
    client, grant = api_for(ana), {"players": ["Ana", "Ben"], "set": CardSet.objects.get().pk}
    assert results(api_for(), "/boosters/")[0]["odds"][0]["chance"] == 0.6
    assert client.post(f"{API}/boosters/grants/", grant).status_code == 403
    assert api_for(administrator).post(f"{API}/boosters/grants/", grant).status_code == 201
    booster = results(client, "/collection/?kind=booster")[0]["item"]["id"]
    card = client.post(f"{API}/collection/{booster}/open/").json()["transfers"][1]["item"]
    assert client.post(f"{API}/collection/{card['id']}/give/", {"to": "Ben"}).status_code == 201
    assert results(api_for(ben), "/collection/?kind=card") == [{"item": card, "count": 1}]
    ledger = [(entry["reason"], len(entry["transfers"])) for entry in results(client, "/ledger/")]
    assert ledger == [("gift", 1), ("booster", 9), ("grant", 1)]


def test_buying_and_taking_off_a_cosmetic(mythrel, ana):
    client = api_for(ana)
    give_scales(ana, 5)
    key = results(client, "/cosmetics/")[0]["key"]
    assert client.post(f"{API}/cosmetics/{key}/buy/").json() == {
        "scales": 1,
        "back": key,
        "mat": "",
    }
    assert client.patch(f"{API}/locker/", {"back": ""}).json()["back"] == ""


def test_an_administrator_changes_one_term_and_keeps_the_other(mythrel, administrator):
    realm = api_for(administrator).patch(f"{API}/realms/mythrel/league/", {"demands_owned": True})
    assert (realm.json()["demands_owned"], realm.json()["least_level"]) == (True, 5)


@pytest.mark.parametrize("path", ["queue", "collection", "ledger", "locker"])
def test_ones_own_things_need_a_login(db, path):
    assert api_for().get(f"{API}/{path}/").status_code == 401


@pytest.mark.parametrize(
    ("path", "body", "status", "cause"),
    [
        ("queue", {"game": "chess"}, 400, "no game"),
        ("queue", {"game": "mythrel", "realm": "ranked"}, 400, "It has tranquil, origin"),
        ("queue", {"game": "mythrel", "deck": 10**30}, 400, "no saved Mythrel deck"),
        ("practice", {"game": "mythrel", "bot": "greedy"}, 400, "random and lookahead"),
        ("practice", {"game": "mon"}, 400, "MON needs"),
        ("invitations", {"game": "mythrel", "options": {"luck": "on"}}, 400, "no rules option"),
        ("invitations/nothing/accept", {}, 404, "withdrawn"),
        ("collection/7/open", {}, 404, "Not found"),
        ("cosmetics/crown/buy", {}, 400, "The shop has no"),
        ("matches/999999/leave", {}, 404, "Not found"),
    ],
)
def test_bad_input_names_its_cause(mythrel, ana, path, body, status, cause):
    response = api_for(ana).post(f"{API}/{path}/", body)
    assert (response.status_code, cause in response.text) == (status, True), response.text
