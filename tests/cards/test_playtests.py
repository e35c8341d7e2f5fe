import io

import pytest
from django.core.exceptions import ValidationError
from pypdf import PdfReader

from accounts.actors import SYSTEM
from cards.services.formats import save_format
from cards.services.playtests import open_playtest
from cards.services.sets import release_set
from decks import set_proxies
from decks.models import Deck
from tests.cards.making import HERD, HERD_DECK, MYTHREL, bring, in_set, picture, set_of, zipped
from tests.fixtures.people import api_for, client_for


@pytest.fixture
def draft(core):
    bring(HERD, "NEXT", draft=True)
    bring(zipped({"cards.csv": "name,image\nBison,a.png", "a.png": picture()}), "NEXT")
    return open_playtest(set_of("NEXT").pk, by=SYSTEM)


@pytest.fixture
def link(draft):
    return f"/link/playtest/{draft.playtest_secret}/"


def pages_of(response):
    return [page.extract_text() for page in PdfReader(io.BytesIO(response.content)).pages]


def check(draft, text):
    return api_for().get(f"/api/v1/playtests/{draft.playtest_secret}/check/", {"list": text}).data


def test_a_set_prints_whole_in_parts_that_fill_their_pages(db, client, monkeypatch):
    bring(HERD)
    monkeypatch.setattr(set_proxies, "MAX_PROXIES", 20)
    url = f"/cards/sets/{set_of().pk}/print/"
    assert client.get(url, {"copies": 2}).context["parts"] == [(1, 1, 9, 2), (2, 10, 14, 2)]
    parts = [pages_of(client.get(f"{url}proxies.pdf?copies=2&part={n}")) for n in (1, 2)]
    text = "".join(parts[0] + parts[1])
    assert {text.count(line.split(",")[0]) for line in HERD.splitlines()[1:]} == {2}
    assert "Proxy · CORE 14" in parts[1][-1]
    refused = api_for().get(f"/api/v1/sets/{set_of().pk}/proxies.pdf?copies=2")
    assert refused.data == {"part": ["Ask for a part from 1 to 2."]}


def test_the_link_shows_and_prints_the_draft_to_a_stranger(link, client):
    page, image = client.get(link), in_set("Bison", "NEXT").printing.image
    assert "Aurochs" in page.text
    assert "NEXT" not in page.text.partition("</head>")[0]
    assert "no-store" in page["Cache-Control"]
    assert f"{link}images/{image}" in page.text
    assert client.get(f"{link}images/{image}")["Content-Type"] == "image/webp"
    assert client.get(f"/cards/images/{image}").status_code == 404
    assert "Playtest · NEXT 1" in pages_of(client.get(f"{link}print/proxies.pdf"))[0]


def test_a_list_is_judged_as_if_the_draft_were_released(draft):
    save_format(MYTHREL, "Tournament", key="tournament", sets=["CORE"], by=SYSTEM)
    assert check(draft, HERD_DECK.replace("Nyala", "spark"))["verdict"] == "legal"
    problems = check(draft, HERD_DECK.replace("3 Bison", "9 Bison"))["problems"]
    assert "Bison" in [problem["card"] for problem in problems]
    assert "Gazelle" in str(check(draft, "1 Gazele")["problems"])


def test_trying_a_deck_stores_nothing_and_opens_the_cards_nowhere_else(link, ana):
    client = client_for(ana)
    page = client.get(f"{link}deck/", {"list": "2 bison\n1 Spark", "add": "Bison"})
    assert page.context["form"]["list"].value().split() == ["3", "Bison", "1", "Spark"]
    assert len(page.context["hand"].opening) == 4
    [printed] = pages_of(client.get(f"{link}deck/proxies.pdf", {"list": "2 Camel\n1 Spark"}))
    assert (printed.count("Camel"), printed.count("Spark")) == (2, 1)
    assert not Deck.objects.exists()
    assert client.get("/decks/face/mythrel/?name=Bison").status_code == 404
    assert "Bison" not in client.get("/cards/mythrel/?q=Bisom").text


def test_a_list_that_cannot_be_read_comes_back_with_the_cause(link, client):
    page = client.get(f"{link}deck/", {"list": "5000 Bison"}).text
    assert "5000 Bison</textarea>" in page
    assert "from 0 to 999" in page


def test_an_ended_link_stays_ended(draft, link, editor, client):
    api, url = api_for(editor), f"/api/v1/sets/{draft.pk}/playtest/"
    assert api.post(url).data["link"].endswith(link)
    api.delete(url)
    assert api.get(url).data == {"link": "", "secret": ""}
    assert api.post(url).data["secret"] != draft.playtest_secret
    assert client.get(link).status_code == 404


def test_a_release_ends_the_link(draft, link, client):
    assert release_set(draft.pk, by=SYSTEM).playtest_secret == ""
    assert client.get(link).status_code == 404
    with pytest.raises(ValidationError, match="is released"):
        open_playtest(draft.pk, by=SYSTEM)
