import io
import zipfile
from contextlib import suppress

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from files import archives, tables, xml
from files.archives import Archive
from files.errors import UnreadableInput
from files.sheets import read_sheet, write_csv
from files.workbooks import write_workbook
from files.xml import line_of, read_xml
from tests.cards.making import zipped
from tests.files.mangling import mangled

COLUMNS = {"name": ("card",), "count": ("quantity",)}
CLEAN = 'name,count\n"Zoë, the Ox",4\nYak,2\n'
CELLS = [{"name": "Zoë, the Ox", "count": "4"}, {"name": "Yak", "count": "2"}]
ODS = """\
<o:document-content xmlns:o="urn:oasis:names:tc:opendocument:xmlns:office:1.0"
 xmlns:t="urn:oasis:names:tc:opendocument:xmlns:table:1.0"
 xmlns:x="urn:oasis:names:tc:opendocument:xmlns:text:1.0"><t:table t:name="One">
<t:table-row><t:table-cell><x:p>name</x:p></t:table-cell><t:table-cell><x:p>count</x:p>
</t:table-cell><t:table-cell t:number-columns-repeated="16000"/></t:table-row>
<t:table-row><t:table-cell><x:p>Zoë,<x:s/><x:span>the</x:span> Ox</x:p></t:table-cell>
<t:table-cell o:value-type="float" o:value="4"><x:p>4,00</x:p></t:table-cell></t:table-row>
<t:table-row t:number-rows-repeated="1"><t:table-cell><x:p>Yak</x:p></t:table-cell>
<t:table-cell><x:p>2</x:p></t:table-cell></t:table-row>
<t:table-row t:number-rows-repeated="1048000"><t:table-cell/></t:table-row>
</t:table></o:document-content>"""


def workbook(*sheets, merge=None):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    if merge:
        sheet.merge_cells(merge)
    book.save(file := io.BytesIO())
    return file.getvalue()


def cells(data):
    data = data.encode() if isinstance(data, str) else data
    return [row.cells for row in read_sheet(data, COLUMNS, ["name"]).rows]


ROWS = [["Card", "Quantity"], ["Zoë, the Ox", 4.0], ["Yak", 2]]
SAVED = {
    "a mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "old mac": CLEAN.replace("\n", "\r"),
    "semicolons": "name;count\nZoë, the Ox;4\nYak;2",
    "excel's hint": "sep=;\nname;count\nZoë, the Ox;4\nYak;2",
    "tabs": "name\tcount\nZoë, the Ox\t4\nYak\t2",
    "a title and blank rows": 'My cards, May\n,\nCOUNT,Name\n\n4,"Zoë, the Ox"\n,\n2,Yak\n\n',
    "lined up": 'name         , count\n"Zoë, the Ox" , 4\nYak          , 2',
    "a repeated header": CLEAN.replace("Yak", "name,count\nYak"),
    "trailing commas": CLEAN.replace("\n", ",,\n"),
    "a workbook": workbook([["Notes"]], [["My cards"], [], *ROWS]),
    "opendocument": zipped({"content.xml": ODS}),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_sheet_reads_the_same_however_it_was_saved(how):
    assert cells(SAVED[how]) == CELLS


def test_a_rows_line_is_the_one_that_an_editor_shows():
    rows = read_sheet(b'title\n\nname,count\n"two\nlines",1\n\nYak,2', COLUMNS).rows
    assert [row.line for row in rows] == [4, 7]


def test_a_cell_merged_down_belongs_to_each_row():
    data = workbook([ROWS[0], ["Ox", 4], ["Yak"]], merge="B2:B3")
    assert [row["count"] for row in cells(data)] == ["4", "4"]


REFUSALS = [
    ("name,count\nZoë, the Ox,4", 2, "Put double quotes around"),
    ('name,count\nYak,2\n"Ox,4\nElk,1', 3, "not closed"),
    ("name,Name\nOx,Yak", 1, "Two columns are headed"),
    ("nmae,count\nOx,1", 1, 'a misspelling of "name"'),
    ("name,count\nOx,#REF!", 2, "#REF!"),
    (workbook([ROWS[0], ["Ox", "=1+1"]]), 2, "has no value yet"),
    (workbook(ROWS, ROWS), None, "only one can be read"),
    (workbook(ROWS)[:900], None, "damaged or cut short"),
    (b"\xd0\xcf\x11\xe0", None, "old Excel file"),
    ("name\n" + "x" * 10_001, 2, "over 10,000 characters"),
    ("name" + ",x" * tables.MAX_COLUMNS, 1, "limit of 200 columns"),
    (
        zipped({"content.xml": ODS.replace('repeated="1"', 'repeated="999999999"')}),
        100_002,
        "100,000 rows",
    ),
]


@pytest.mark.parametrize(("data", "line", "cause"), REFUSALS, ids=[r[2] for r in REFUSALS])
def test_what_cannot_be_read_for_certain_is_refused_with_its_cause(data, line, cause):
    with pytest.raises(UnreadableInput, match=cause) as caught:
        cells(data)
    assert caught.value.line == line


@pytest.mark.parametrize("name", ["../up", "/root", "C:\\drive", "a\\..\\..\\b"])
def test_an_archive_cannot_reach_outside_itself(name):
    with pytest.raises(UnreadableInput, match="points outside"):
        Archive(zipped({name: ""}))


def test_an_archive_is_refused_by_its_unpacked_size_and_its_number_of_files(monkeypatch):
    with pytest.raises(UnreadableInput, match="larger than the limit of 1 MB"):
        Archive(zipped({"zeros": bytes(1_000_001)}), max_unpacked=1_000_000)
    monkeypatch.setattr(archives, "MAX_MEMBERS", 1)
    with pytest.raises(UnreadableInput, match="limit of 1 files"):
        Archive(zipped({"a": "", "b": ""}))


def test_a_member_that_understates_its_size_is_damaged():
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("zeros", bytes(100_000))
        archive.getinfo("zeros").file_size = 10
    with pytest.raises(UnreadableInput, match="damaged"):
        Archive(file.getvalue()).read("zeros")


def test_a_workbooks_entities_are_not_expanded():
    source = zipfile.ZipFile(io.BytesIO(workbook(ROWS)))
    members = {name: source.read(name) for name in source.namelist()}
    sheet = "xl/worksheets/sheet1.xml"
    members[sheet] = b'<!DOCTYPE w [<!ENTITY n "7">]>' + members[sheet].replace(
        b">2</v>", b">&n;</v>"
    )
    with pytest.raises(UnreadableInput, match="damaged"):
        cells(zipped(members))


def test_xml_knows_its_lines_and_its_depth_is_limited():
    assert line_of(read_xml(b'<?xml version="1.0"?>\n<a>\n<b/></a>')[0]) == 3
    with pytest.raises(UnreadableInput, match="nested deeper"):
        read_xml(b"<a>" * (xml.MAX_DEPTH + 1))


TEXT = st.text("ab =+-@'\",;\t\n|é1", max_size=6).map(str.strip)


@given(st.lists(st.tuples(TEXT.filter(bool), TEXT), max_size=4))
def test_written_csv_reads_back_the_same(rows):
    assert [tuple(row.values()) for row in cells(write_csv([list(COLUMNS), *rows]))] == rows


@settings(max_examples=20)
@given(st.lists(st.tuples(TEXT.filter(bool), TEXT), max_size=4))
def test_a_written_workbook_reads_back_the_same(rows):
    data = write_workbook([list(COLUMNS), *rows], "Rows")
    assert [tuple(row.values()) for row in cells(data)] == rows


def repacked(data, member):
    source = zipfile.ZipFile(io.BytesIO(data))
    members = {name: source.read(name) for name in source.namelist()}
    return mangled(members[member]).map(lambda damaged: zipped(members | {member: damaged}))


@settings(max_examples=200)
@given(
    st.binary(max_size=100)
    | mangled(CLEAN.encode())
    | mangled(SAVED["a workbook"])
    | repacked(SAVED["a workbook"], "xl/worksheets/sheet2.xml")
    | repacked(SAVED["opendocument"], "content.xml")
)
def test_any_bytes_give_rows_or_a_clean_refusal(data):
    with suppress(UnreadableInput):
        assert all(row.keys() == COLUMNS.keys() for row in cells(data))


def test_a_table_in_markdown_is_a_sheet():
    text = "| name | count |\n|:---|---:|\n| Zoë, the Ox | 4 |\n| Yak | 2 |\n"
    rows = read_sheet(text.encode(), COLUMNS).rows
    assert [(row.line, row.cells) for row in rows] == [(3, CELLS[0]), (4, CELLS[1])]
