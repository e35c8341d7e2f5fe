from django.core.files.uploadedfile import SimpleUploadedFile

from tests.decks.conftest import LEGAL
from tests.decks.test_services import share
from tests.fixtures.people import api_for

DECKS = "/api/v1/decks/"


def test_a_deck_is_built_saved_restored_and_deleted(examples, ana):
    api = api_for(ana)
    deck = api.post(DECKS, {"game": "mythrel", "name": "Burn"}).json()
    url = f"{DECKS}{deck['id']}/"

    def send(method, route, **body):
        answer = getattr(api, method)(url + route, {"revision": deck["revision"], **body})
        assert answer.status_code in (200, 201), answer.json()
        return answer.json()

    deck = send("put", "draft/", text=LEGAL)
    assert (deck["verdict"], deck["version"]) == ("legal", None)
    deck = send("post", "versions/", note="First")
    deck = send("post", "changes/", changes=[{"name": "spark", "count": 5, "set": "ex1"}])
    assert [(p["rule"], p["card"], p["fix"]) for p in deck["problems"]] == [
        ("copy-limit", "Spark", "Remove 1.")
    ]
    (difference,) = api.get(f"{url}compare/", {"other": f"{deck['id']}?version=1"}).json()[
        "differences"
    ]
    assert (difference["name"], difference["before"], difference["after"]) == ("Spark", 4, 5)
    deck = send("post", "versions/1/restore/")
    assert [v["number"] for v in api.get(f"{url}versions/").json()["results"]] == [3, 2, 1]
    deck = send("patch", "", visibility="public", format="casual")
    (listed,) = api_for().get(DECKS, {"game": "mythrel", "q": "twin wyrm"}).json()["results"]
    assert (listed["owner"], listed["format"], listed["size"]) == ("Ana", "casual", 25)
    assert api.delete(url).status_code == 204
    assert api.get(DECKS, {"mine": "true"}).json()["results"] == []


def test_a_change_must_name_the_present_revision(deck, ana):
    api, url = api_for(ana), f"{DECKS}{deck.pk}/"
    assert api.patch(url, {"name": "B", "revision": deck.revision - 1}).status_code == 409
    assert list(api.patch(url, {"name": "B"}).json()) == ["revision"]


def test_others_may_read_and_copy_a_shared_deck_and_no_more(deck, ana, ben):
    api, url = api_for(ben), f"{DECKS}{deck.pk}/"
    assert api.get(url).status_code == 404
    share(deck, ana, "public")
    assert api.get(url).json()["secret"] is None
    assert api.delete(url).status_code == 403
    assert api_for().post(f"{url}copy/").status_code == 401
    assert api.post(f"{url}copy/").json()["owner"] == "Ben"


def test_anyone_may_check_a_file_and_a_refusal_names_its_line(examples):
    def check(data):
        body = {"game": "mythrel", "file": SimpleUploadedFile("deck", data)}
        return api_for().post(f"{DECKS}check/", body, format="multipart")

    assert check(LEGAL.encode("utf-16")).json()["verdict"] == "legal"
    refusal = check(b"1 Spark\n-1 Unmake")
    assert (refusal.status_code, refusal.json()["line"]) == (400, 2)
    assert "limit of 1 MB" in check(b"1 Spark\n" * 200_000).json()["detail"]


def test_hands_odds_and_files(deck, ana):
    def get(route, **query):
        return api_for(ana).get(f"{DECKS}{deck.pk}/{route}/", query)

    hand = get("hand", turn=2, second=True).json()
    assert (len(hand["opening"]), len(hand["draws"])) == (5, 3)
    assert get("hand", seed=hand["seed"]).json()["opening"] == hand["opening"]
    assert get("hand", mulligans=2).json() == {"mulligans": ["Mythrel allows 1."]}
    assert get("odds", card="sky tyrant", turn=5).json()["fraction"] == "2/5"
    assert 'Did you mean "Spark"?' in get("odds", card="Spak").json()["card"][0]
    assert get("export").text == f"Weekend aggro\n\n{LEGAL}"
    assert get("export", kind="proxies").content.startswith(b"%PDF")


def test_notices_are_their_owners_to_read_and_dismiss(deck, ana, ben):
    url = f"/api/v1/deck-notices/{deck.notices.create(text='News').pk}/"
    assert api_for(ben).delete(url).status_code == 404
    assert api_for(ana).get("/api/v1/deck-notices/").json()["results"][0]["text"] == "News"
    assert api_for(ana).delete(url).status_code == 204
