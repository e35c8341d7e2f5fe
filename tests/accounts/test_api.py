from urllib.parse import urlsplit

import pytest

from accounts import limits
from accounts.models import Player, Token
from accounts.services.guests import create_guest
from tests.fixtures.people import PASSWORD, api_for, client_for, who_is

pytestmark = pytest.mark.django_db
API = "/api/v1"


def holding(answer):
    client = api_for()
    client.credentials(HTTP_AUTHORIZATION=f"Bearer {answer.json()['token']}")
    return client


def test_a_token_is_stored_hashed_and_works_until_it_is_revoked(ben):
    login = {"name": "Ana", "password": PASSWORD}
    first = holding(api_for().post(f"{API}/account/sign-up/", login))
    made = api_for().post(f"{API}/account/sign-in/", login)
    assert holding(made).get(f"{API}/account/").json()["name"] == "Ana"
    assert made.json()["token"] not in str(list(Token.objects.values()))
    assert len(first.get(f"{API}/tokens/").json()["results"]) == 2
    token = f"{API}/tokens/{made.json()['id']}/"
    assert api_for(ben).delete(token).status_code == 404
    assert first.delete(token).status_code == 204
    assert holding(made).get(f"{API}/account/").status_code == 401


def test_wrong_passwords_count_alike_at_the_page_the_api_and_the_admin(client, administrator):
    for _ in range(5):
        client.post("/sign-in/", {"name": "Ada", "password": "guess"})
        client.post("/admin/login/", {"username": "Ada", "password": "guess"})
    answer = api_for().post(f"{API}/account/sign-in/", {"name": "Ada", "password": PASSWORD})
    assert answer.status_code == 429
    page = client.post("/admin/login/", {"username": "Ada", "password": PASSWORD})
    assert "Too many wrong passwords" in page.text


def test_costly_requests_are_limited_for_each_player_alone(ana, ben, monkeypatch):
    monkeypatch.setattr(limits, "SLOW_REQUESTS", limits.RateLimit("large requests", 1, minutes=5))
    asked = [client_for(who).get(f"/people/{who.player_id}/export/") for who in (ana, ana, ben)]
    assert [answer.status_code for answer in asked] == [200, 429, 200]


def test_a_ban_ends_tokens_and_sessions_until_it_is_lifted(ana, organiser):
    script, phone, staff = api_for(ana), client_for(ana), api_for(organiser)
    ban = f"{API}/players/{ana.player_id}/ban/"
    assert staff.put(ban, {"reason": "Marked cards"}).json()["ban_reason"] == "Marked cards"
    assert (script.get(f"{API}/account/").status_code, who_is(phone).player) == (401, None)
    staff.delete(ban)
    assert script.get(f"{API}/account/").status_code == 200


def test_an_administrator_grants_roles_and_reads_who_did(ana, organiser, administrator):
    roles, admin = f"{API}/players/{ana.player_id}/roles/", api_for(administrator)
    for stranger in (api_for(ana), api_for(organiser)):
        assert stranger.put(roles, {"roles": ["administrator"]}).status_code == 403
        assert stranger.get(f"{API}/audit/").status_code == 403
    assert list(admin.put(roles, {"roles": ["king"]}).json()) == ["roles"]
    assert admin.put(roles, {"roles": ["judge"]}).json()["roles"] == ["judge"]
    [entry] = admin.get(f"{API}/audit/?q=roles").json()["results"]
    assert (entry["player"], entry["text"]) == (administrator.player_id, "Ana is now: judge.")
    assert "Ana is now: judge." in client_for(administrator).get("/audit/").text
    own = admin.put(f"{API}/players/{administrator.player_id}/roles/", {"roles": []})
    assert "only administrator" in own.json()["detail"]


def test_an_organiser_finds_renames_links_and_merges_guests(ana, organiser):
    cleo, twin = (create_guest(name, address="").player for name in ("Cleo", "Cloe"))
    staff, own = api_for(organiser), f"{API}/players/{cleo.pk}/"
    assert api_for(ana).get(f"{API}/players/").status_code == 403
    [found] = staff.get(f"{API}/players/?kind=guests&q=CLÉ").json()["results"]
    assert (found["id"], found["guest"], found["roles"]) == (cleo.pk, True, [])
    assert "merge the two" in staff.put(own, {"name": "cloe"}).json()["name"][0]
    assert staff.post(f"{own}merge/", {"duplicate": 10**30}).status_code == 404
    assert staff.post(f"{own}merge/", {"duplicate": twin.pk}).status_code == 200
    link = urlsplit(staff.post(f"{own}guest-links/").json()["url"]).path
    claimed = api_for(ana).post(f"{API}/account/claim/", {"secret": link.split("/")[-2]})
    assert claimed.status_code == 204
    assert not Player.objects.filter(user=None).exists()
