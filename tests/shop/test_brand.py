import io
import re

import pytest
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from hypothesis import example, given
from hypothesis import strategies as st
from PIL import Image, ImageDraw
from pypdf import PdfReader

from accounts.actors import SYSTEM
from backups.restoring import restore_backup
from backups.writing import write_backup
from decks.services.decks import create_deck
from shop import colours
from shop.brand import Brand, brand_note, current_brand
from shop.colours import contrast, palette_of, read_colour
from shop.logos import logo_path, store_logo
from shop.services import change_brand
from tests.cards.making import picture
from tests.fixtures.people import api_for, client_for

STYLES = (settings.BASE_DIR / "static/css/hall.css").read_text()


def token(name, theme):
    return re.findall(rf"--{name}: (#\w+)", STYLES)[["light", "dark"].index(theme)]


def cut_out(colour):
    image, file = Image.new("RGBA", (200, 200)), io.BytesIO()
    ImageDraw.Draw(image).ellipse((20, 20, 180, 180), colour)
    image.save(file, "PNG")
    return file.getvalue()


def test_contrast_is_wcags():
    assert contrast("#000000", "#ffffff") == pytest.approx(21)
    assert contrast("#767676", "#ffffff") == pytest.approx(4.54, abs=0.01)


@given(st.binary(min_size=3, max_size=3))
@example(b"\xff\xff\xff")
@example(b"\xff\xff\x00")
@example(b"\x00\x00\xff")
def test_any_colour_leaves_text_readable_on_the_stylesheets_own_grounds(rgb):
    palette = palette_of(f"#{rgb.hex()}")
    for theme, shade in (("light", palette.on_light), ("dark", palette.on_dark)):
        grounds = [token(name, theme) for name in ("ground", "panel", "sunken", "on-accent")]
        assert min(contrast(shade, g.replace("#fff", "#ffffff")[:7]) for g in grounds) >= 4.5
    assert contrast(palette.bar, token("cream", "light")) >= 7
    assert contrast(palette.bar, palette.on_bar) >= 4.5


def test_a_colour_that_is_readable_already_is_kept():
    assert palette_of("#123a5c").on_light == palette_of("#123a5c").bar == "#123a5c"
    assert all(shade in STYLES for shade in (*palette_of(""), colours.CREAM))


@pytest.mark.parametrize("typed", ["#008080", "008080", " #008080 ", "Teal", "rgb(0, 128, 128)"])
def test_a_colour_is_read_as_people_copy_it(typed):
    assert read_colour(typed) == "#008080"


@pytest.mark.parametrize("typed", ["#12345", "red; } body { display: none", "rgb(300, 0, 0)"])
def test_what_is_no_colour_is_refused(db, typed):
    with pytest.raises(ValidationError, match="is not a colour"):
        change_brand(colour=typed, by=SYSTEM)


@pytest.mark.parametrize(("drawn", "plate"), [("black", 255), ("white", 28)])
def test_a_cut_out_logo_gets_a_ground_on_which_it_shows(drawn, plate):
    assert Image.open(logo_path(store_logo(cut_out(drawn)))).getpixel((0, 0)) == (plate,) * 3


def test_an_administrator_sets_the_face_on_its_page(
    administrator, client, django_capture_on_commit_callbacks
):
    sent = {"name": "The Keep", "colour": "teal", "logo": SimpleUploadedFile("a.png", picture())}
    with django_capture_on_commit_callbacks(execute=True):
        assert client_for(administrator).post("/shop/", sent).status_code == 302
    page, brand = client.get("/").text, current_brand()
    assert "<title>Welcome · The Keep</title>" in page
    assert brand.logo_url in page
    assert brand.stylesheet_url in page
    assert f"--shop-bar: {brand.palette.bar};" in client.get(brand.stylesheet_url).text
    assert Image.open(io.BytesIO(client.get(brand.logo_url).getvalue())).size == (300, 200)


def test_a_bad_logo_changes_nothing_and_keeps_what_was_typed(administrator):
    sent = {"name": "The Keep", "logo": SimpleUploadedFile("a.svg", b"<svg/>")}
    page = client_for(administrator).post("/shop/", sent).text
    assert "not a whole PNG" in page
    assert 'value="The Keep"' in page
    assert api_for().get("/api/v1/shop/").data["name"] == ""


def test_the_api_changes_one_part_and_refuses_a_stale_edit(brand, administrator):
    brand(name="The Keep", colour="teal", logo=picture())
    api = api_for(administrator)
    seen = api.get("/api/v1/shop/").data
    changed = api.patch("/api/v1/shop/", seen | {"colour": ""}).data
    assert (changed["name"], changed["colour"], changed["logo"]) == ("The Keep", "", seen["logo"])
    assert api.patch("/api/v1/shop/", seen | {"name": "Late"}).status_code == 409
    assert api.delete("/api/v1/shop/logo/").data["logo"] == ""


def test_a_logo_that_was_replaced_is_no_longer_served(brand, client):
    old = brand(logo=picture(colour="red"))
    brand(logo=picture())
    assert client.get(old.logo_url).status_code == 404


def test_the_projector_and_the_printouts_carry_it_with_no_query(brand, day, organiser):
    event, client = day(4), client_for(organiser)
    event.pair()
    logo = brand(name="The Keep", colour="teal", logo=picture()).logo_url
    for path in ("projector/", "projector/?v=0", "rounds/1/slips/", "standings/", "poster/"):
        with CaptureQueriesContext(connection) as queries:
            page = client.get(f"/events/{event.pk}/{path}").text
        assert re.search(f'class="letterhead[^>]*><img[^>]*{logo}[^>]*>The Keep<', page), path
        assert not [query for query in queries if "shop_" in query["sql"]]


@pytest.mark.parametrize("name", ["proxies", "registration"])
def test_a_pdf_carries_it(brand, samples, ana, name):
    brand(name="The Keep", colour="teal", logo=picture())
    deck = create_deck(samples("mythrel"), "Mine", "1 Ember Whelp", by=ana).deck_id
    [page] = PdfReader(io.BytesIO(client_for(ana).get(f"/decks/{deck}/{name}.pdf").content)).pages
    assert "The Keep" in page.extract_text()
    assert [each.image.size for each in page.images] == [(300, 200)]


def test_a_damaged_copy_costs_only_the_face():
    brand_note.write("{half")
    assert current_brand() == Brand()


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_a_restore_brings_it_back(tmp_path):
    kept = change_brand(name="The Keep", colour="teal", logo=picture(), by=SYSTEM)
    write_backup(tmp_path / "hall.zip")
    change_brand(name="Another", logo=b"", by=SYSTEM)
    kept.logo_file.unlink()
    restore_backup(tmp_path / "hall.zip", replace=True)
    assert current_brand() == kept
    assert kept.logo_file
