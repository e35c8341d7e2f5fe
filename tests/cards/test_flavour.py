import io

import pytest
from pypdf import PdfReader

from accounts.actors import SYSTEM
from cards.exporting import FILE_KINDS, export_set
from cards.models import CardLogEntry, CardVersion
from cards.selectors import catalog
from cards.services.sets import release_set
from decks.models import Notice
from decks.services.decks import create_deck
from games.core.cards import Flavour
from hall.templatetags.hall import card_face
from tests.cards.making import (
    MYTHREL,
    bring,
    card,
    counts,
    edit_card,
    errors,
    in_set,
    names,
    picture,
    set_of,
    typed_in,
    zipped,
)
from tests.fixtures.people import api_for, client_for

OX = 'name,type,flavour,artist\nOx,creature,"=Slow,\n“and sure”.",Zoë Ng\nYak,creature,-,n/a\n'
SAID = Flavour("=Slow,\n“and sure”.", "Zoë Ng")


def flavour_of(name="Ox", code="CORE"):
    return in_set(name, code).printing.flavour


@pytest.mark.parametrize("kind", FILE_KINDS)
def test_it_goes_through_a_release_an_export_and_back(db, kind):
    bring(OX, draft=True)
    release_set(set_of().pk, by=SYSTEM)
    bring(export_set(set_of(), kind).content, "COPY")
    assert (flavour_of(code="COPY"), flavour_of("Yak", "COPY")) == (SAID, Flavour())


@pytest.mark.parametrize(
    "file",
    [
        "card:\n\tname: Ox\n\tsuper type: Creature\n\tflavor text: <i-flavor>Slow.</i-flavor>\n"
        "\tillustrator: Ana",
        '[{"name": "Ox", "type": "creature", "flavorText": "Slow.", "artist": "Ana"}]',
        "<cockatrice_carddatabase><cards><card><name>Ox</name><prop><type>Creature</type>"
        "<flavor>Slow.</flavor><artist>Ana</artist></prop></card></cards></cockatrice_carddatabase>",
        "Name;Type;Flavor Text;Illustrator;Artist ID\nOx;creature;Slow.;Ana;7",
    ],
)
def test_other_programs_names_for_it_are_read(db, file):
    assert counts(bring(file)) == (1, 0, 0)
    assert flavour_of() == Flavour("Slow.", "Ana")


def test_a_missing_column_keeps_it_and_a_blank_cell_clears_it(db):
    bring(OX)
    assert counts(bring("name,cost,number\nOx,4,12")) == (0, 1, 0)
    assert flavour_of() == SAID
    assert counts(bring("name,artist\nOx,")) == (0, 1, 0)
    assert flavour_of() == Flavour(SAID.text)
    [(line, message)] = errors(bring(f"name,artist\nOx,{'a' * 121}"))
    assert (line, message[:34]) == (2, "Ox, artist: This is 121 characters")


def test_changing_it_is_no_erratum(db, editor, ana):
    bring(OX)
    create_deck(MYTHREL, "Mine", "1 Ox", by=ana)
    client, printing = client_for(editor), in_set("Ox").printing.pk
    url = f"/cards/printings/{printing}/"
    assert client.post(url, typed_in(client.get(url)) | {"flavour": "New."}).status_code == 302
    api_for(editor).patch(f"/api/v1/printings/{printing}/", {"cells": {"artist": "Ben"}})
    assert (in_set("Ox").printing.pk, flavour_of()) == (printing, Flavour("New.", "Ben"))
    assert bring(OX).errata == 0
    assert CardVersion.objects.count() == 2
    assert not CardLogEntry.objects.exists()
    assert not Notice.objects.exists()


def test_it_is_searched_apart_from_the_rules_and_never_in_a_draft(db):
    bring(OX), bring("name,type,artist\nYak,creature,Zoe Hidden", "NEXT", draft=True)
    found = ["artist:zoe", 'artist="zoe ng"', 'ft:"slow, "', "flavor:SURE", "-flavour=x -yak"]
    assert [names(query) for query in found] == [["Ox"]] * len(found)
    assert [names(query) for query in ("o:slow", "artist=zoe", "artist:hidden")] == [[]] * 3


def test_the_artist_who_is_shown_made_the_picture_that_is_shown(db):
    bring(OX)
    sheet = "name,type,artist,image\nOx,creature,Ben,ox.png"
    bring(zipped({"cards.csv": sheet, "ox.png": picture()}), "MORE")
    assert catalog(MYTHREL).get("Ox").flavour == Flavour("", "Ben")


def test_it_shows_on_the_face_the_proxy_and_in_the_api(db, client, ana):
    bring(OX)
    deck = create_deck(MYTHREL, "Mine", "1 Ox", by=ana).deck_id
    pdf = PdfReader(io.BytesIO(client_for(ana).get(f"/decks/{deck}/proxies.pdf").content))
    pages = ["/cards/mythrel/", set_of().get_absolute_url(), catalog(MYTHREL).get("Ox").url]
    for text in (pdf.pages[0].extract_text(), *(client.get(page).text for page in pages)):
        assert "“and sure”." in text
        assert "Illus. Zoë Ng" in text
    [listed] = api_for().get("/api/v1/cards/?game=mythrel&q=ox").data["results"]
    assert Flavour(listed["flavour"], listed["artist"]) == SAID


def test_it_gives_way_to_long_rules_on_the_face(db):
    bring(OX)
    edit_card("Ox", text="Dance. " * 36)
    assert "Slow" not in card_face(MYTHREL, card("Ox"), flavour=SAID)
