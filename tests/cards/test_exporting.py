import io

import openpyxl
import pytest
from PIL import Image

from cards import images
from cards.exporting import FILE_KINDS, export_set, export_template
from files.errors import UnreadableInput
from games.registry import all_games
from tests.cards.making import (
    MYTHREL,
    SHEET,
    bring,
    counts,
    errors,
    in_set,
    picture,
    rows_of,
    set_of,
    zipped,
)

AWKWARD = (
    "name,type,number,text\n"
    '"=SUM(1,2)",spell,007,"+1 to all; ""quoted"", then\na second line"\n'
    "'Tis: One // Two,spell,1e3,@everyone\n"
    "name,spell,-,-2\n"
    "1.50,spell,2.10,None\n"
)
PICTURED = "card:\n\tname: Ox\n\tsuper_type: Creature\n\timage: image1\n"


def stored_picture(name="Ox", code="CORE"):
    return Image.open(images.image_path(in_set(name, code).printing.image))


@pytest.mark.parametrize("kind", FILE_KINDS)
def test_awkward_names_and_text_go_through_export_and_back(db, kind):
    bring(SHEET, draft=True), bring(AWKWARD)
    data = export_set(set_of(), kind).content
    assert counts(bring(data)) == (0, 0, 10)
    bring(data, "COPY", draft=True)
    assert rows_of("COPY") == rows_of()


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.key)
def test_every_games_samples_export_and_read_back_the_same(samples, game):
    samples(game.key)
    before = rows_of("SAMPLE", game.key)
    files = [
        export_set(set_of("SAMPLE", game.key), kind).content for kind in ("csv", "xlsx", "json")
    ]
    assert counts(bring(files[0], game=game.key)) == (len(before), 0, 0)
    assert rows_of(game=game.key) == before
    assert {counts(bring(data, game=game.key)) for data in files} == {(0, 0, len(before))}


def test_no_exported_cell_is_a_formula(db):
    bring(AWKWARD)
    assert b'"\'=SUM(1,2)"' in export_set(set_of(), "csv").content
    sheet = openpyxl.load_workbook(io.BytesIO(export_set(set_of(), "xlsx").content)).active
    assert "f" not in {cell.data_type for row in sheet.iter_rows() for cell in row}


def test_a_filled_in_template_imports(db):
    book = openpyxl.load_workbook(io.BytesIO(export_template(MYTHREL, "xlsx").content))
    assert book.active.data_validations.dataValidation[0].formula1 == '"creature,spell,equipment"'
    book.active.append(["Ox", "creature", 2])
    book.save(file := io.BytesIO())
    assert counts(bring(file.getvalue())) == (1, 0, 0)
    assert counts(bring(export_template(MYTHREL, "csv").content + b"Yak,creature")) == (1, 0, 0)


def test_a_sets_pictures_come_in_with_it_and_only_a_new_one_is_a_change(db):
    data = zipped({"set": PICTURED, "image1": picture((3000, 2000))})
    assert [counts(bring(data)), counts(bring(data))] == [(1, 0, 0), (0, 0, 1)]
    assert stored_picture().size == (750, 500)
    assert counts(bring(zipped({"set": PICTURED, "image1": picture((30, 20))}))) == (0, 1, 0)
    assert counts(bring("name,cost\nOx,4")) == (0, 1, 0)
    assert stored_picture().size == (30, 20)


def test_the_zip_carries_the_pictures(db):
    bring(zipped({"set": PICTURED, "image1": picture()}))
    data, first = export_set(set_of(), "zip").content, stored_picture().tobytes()
    assert counts(bring(data)) == (0, 0, 1)
    bring(data, "COPY")
    assert stored_picture(code="COPY").size == (300, 200)
    assert stored_picture().tobytes() == first


def test_a_broken_picture_stops_the_import_and_a_missing_one_is_pointed_out(db, uploads):
    assert errors(bring(zipped({"set": PICTURED, "image1": picture()[:60]}))) == [
        (1, "Ox, image: This is not a whole PNG, JPEG, WebP, GIF or BMP picture.")
    ]
    assert not uploads.exists()
    notes = bring(zipped({"set": PICTURED})).notes
    assert notes == ['Line 1: the picture "image1" is not with the file.']


def test_a_photo_is_turned_upright_and_loses_what_its_camera_wrote():
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010F: "A camera"})
    name = images.store_image(picture((88, 63), kind="JPEG", exif=exif))
    stored = Image.open(images.image_path(name))
    assert (name[:5], stored.size, dict(stored.getexif())) == ("whole", (63, 88), {})


def test_a_drawing_that_could_hold_a_script_is_not_a_picture():
    with pytest.raises(UnreadableInput, match="not a whole PNG"):
        images.store_image(b'<svg xmlns="http://www.w3.org/2000/svg"/>')


def test_a_picture_of_too_many_pixels_is_refused(monkeypatch):
    monkeypatch.setattr(images, "MAX_PIXELS", 300 * 200 - 1)
    with pytest.raises(UnreadableInput, match="million pixels"):
        images.decode_image(picture())
