import io
from contextlib import suppress

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from openpyxl import Workbook

from decks.lists.lines import MAX_COUNT, DeckLine, DeckList, clean_line, clean_title, merge_lines
from decks.lists.writing import WRITERS
from files.errors import UnreadableInput
from tests.decks.vocabulary import NAMES, read, vocabulary, zones

BURN = ({"Spark": 4, "Korva, the Unlit": 1}, {"Spark": 2})
COCKATRICE = """<?xml version="1.0" encoding="UTF-8"?>
<cockatrice_deck version="1"><deckname>Burn</deckname><comments/>
  <zone name="main"><card number="3" name="Spark"/><card number="1" name="spark"/>
    <card number="1" name="Korva, the Unlit"/></zone>
  <zone name="side"><card number="2" name="Spark"/></zone>
  <zone name="tokens"><card number="1" name="Golem"/></zone>
</cockatrice_deck>"""
MTGO = """<Deck xmlns:xsd="http://www.w3.org/2001/XMLSchema"><NetDeckID>0</NetDeckID>
  <Cards CatID="1" Quantity="4" Sideboard="false" Name="Spark" />
  <Cards CatID="1" Quantity="2" Sideboard="true" Name="Spark" />
  <Cards CatID="2" Quantity="1" Sideboard="False" Name="Korva, the Unlit" />
</Deck>"""
JSON = """{"cards": [{"name": "Spark", "count": 4.0}, {"name": "korva, the unlit"},
  {"name": "Spark", "count": "2", "sideboard": true}]}"""
SHEETS = [
    'Name,Count,Sideboarded\nSpark,4,No\n"Korva, the Unlit",1,No\nSpark,2,Yes\n',
    "Burn;;\n\nQUANTITY;Card Name;Board\n4,0;Spark;main\n;;\n1;Korva, the Unlit;\n2;Spark;side\n",
    "Tradelist Count\tCount\tCard\n9\t4\tSpark\n9\t\tKorva, the Unlit\n\t\tSideboard\n0\t2\tSpark",
    'Card,Main,Sideboard\nSpark,4,2\n"Korva, the Unlit",1,\n',
    'Name,Qty\nSpark,4\n"Korva, the Unlit",1\nTotal,5\nSideboard,\nSpark,2\n',
]


@pytest.mark.parametrize("text", [COCKATRICE, MTGO, JSON, *SHEETS], ids=lambda text: text[:20])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_is_told_by_its_content(text, encoding):
    assert zones(text.encode(encoding)) == BURN


@pytest.mark.parametrize("text", [COCKATRICE, JSON, *SHEETS[:2]], ids=lambda text: text[:20])
@pytest.mark.parametrize("comment", ["// saved on Friday\n", "\n# Burn\n#\n\n"])
def test_comments_above_a_file_do_not_hide_its_format(comment, text):
    assert zones(comment + text) == BURN


def test_a_null_title_or_printing_is_a_blank_one():
    deck = read('{"name": null, "cards": [{"name": "Spark", "set": null, "number": null}]}')
    assert deck == DeckList("", (DeckLine("Spark"),))


def test_a_workbook_is_read():
    book, file = Workbook(), io.BytesIO()
    rows = [["Burn"], [], ["Card", "Count", "Sideboarded"], ["Spark", 4.0, False]]
    for row in [*rows, ["Korva, the Unlit", 1], ["Spark", 2, True]]:
        book.active.append(row)
    book.save(file)
    assert zones(file.getvalue()) == BURN


@pytest.mark.parametrize(
    "head", ["", "Name\n", '"Card Name"\n', "Name,,\n", "My deck\nSaved on Friday\n\nCard\n"]
)
@pytest.mark.parametrize("korva", ["Korva, the Unlit", '"Korva, the Unlit"'])
def test_a_one_column_csv_is_a_copy_a_row(head, korva):
    assert zones(f"{head}Spark\n{korva}\nSpark\n") == ({"Spark": 2, "Korva, the Unlit": 1}, {})


def test_a_sheet_with_no_counts_says_what_it_assumed():
    deck = read("Name,Tradelist Count\nSpark,3\n")
    assert deck.lines == (DeckLine("Spark", 1),)
    assert "each row is one copy" in deck.notes[0]
    assert read("Name,Count\nSpark,3\nGolem,\n").notes == (
        "Line 3: Golem has no count, so it is one copy.",
    )


@pytest.mark.parametrize(
    "text", [COCKATRICE, JSON, SHEETS[0], "4 Spark\nKorva, the Unlit\n\n2 Spark"]
)
def test_a_list_copied_from_a_chat_loses_its_backticks(text):
    assert zones(f"```text\n{text}\n```\n") == BURN


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("Name,Count\nSpark,4\nGolem,four\n", 3, 'count of "Golem" is "four"'),
        ("Count,Nmae\n4,Spark\n", 1, 'No column is headed "name"'),
        ("Name,Count\nSpark,4\n,2\n", 3, "name is missing"),
        ("Name,Count,Sideboarded\nSpark,4,perhaps\n", 2, "yes or no"),
        ('{"cards": [\n{"name": "Spark",}]}', 2, "not valid JSON"),
        ('{"cards": [{"count": 4}]}', None, "`name`"),
        ('{"cards": [{"name": "\\u0000"}]}', None, "control characters"),
        ('{"cards": [{"name": "\\ud800"}]}', None, "JSON|control characters"),
        ('{"cards": ' + "[" * 100_000, None, "nested too deeply"),
        ("<html><body/></html>", 1, "not a Cockatrice or MTGO deck"),
        (MTGO.replace('"true"', '"so-so"'), 3, "true or false"),
        (COCKATRICE.replace('"3"', '"-3"'), 3, 'count of "Spark"'),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_file_is_refused_with_the_cause(text, line, cause):
    with pytest.raises(UnreadableInput, match=cause) as refusal:
        read(text)
    assert refusal.value.line == line


def test_xml_entities_are_not_expanded():
    declared = '<!DOCTYPE d [<!ENTITY e "Spark">]><Deck><Cards Quantity="4" Name="&e;"/></Deck>'
    with pytest.raises(UnreadableInput, match=r"(?i)entit"):
        read(declared)


def written(kind, deck):
    return WRITERS[kind].write(deck, vocabulary())


@pytest.mark.parametrize("kind", WRITERS)
def test_a_colon_or_a_comma_in_a_name_survives_export(kind):
    lines = [DeckLine(name, 2) for name in NAMES]
    lines += [DeckLine("Spark", 1, False, "EX1", "7"), DeckLine("Rite: First Light", 3, True)]
    deck = DeckList("Burn, again: <2>", tuple(lines))
    assert read(written(kind, deck).encode()) == deck


def test_a_title_or_a_name_that_looks_like_a_header_survives_export():
    deck = DeckList(",Cinder Pup", (DeckLine("Spark, name, count", 2),))
    assert read(written("txt", deck)) == deck


def test_exported_text_is_as_one_would_type_it():
    deck = DeckList("Burn", (DeckLine("Spark", 4, False, "EX1", "7"), DeckLine("Golem", 1, True)))
    assert written("txt", deck) == "Burn\n\n4 Spark (EX1) 7\n\nSideboard\n1 Golem\n"


def test_an_exported_sheet_holds_no_formula():
    deck = DeckList("@SUM(A1)", (DeckLine("=1+1"),))
    row = written("csv", deck).splitlines()[1]
    assert not [cell for cell in row.split(",") if cell.strip('"').startswith(("=", "@"))]
    assert read(written("csv", deck)) == deck


PIECES = [
    *NAMES, *"\n\n\n \t,;:\"'#|()[]{}<>=*^-x04", "//", "SB:", "Name", "Count", "Sideboard", "Deck",
    "(EX1)", " x2", "4 ", "Total", "LAYOUT ", "é", "火",
]  # fmt: skip
AWKWARD = st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=5).map("".join)
LINES = st.builds(
    DeckLine,
    AWKWARD,
    st.integers(1, 100),
    st.booleans(),
    st.sampled_from(["", "EX1", "10", "x2"]),
    st.sampled_from(["", "7", "12/90", "x2"]),
)


@pytest.mark.parametrize("kind", WRITERS)
@given(AWKWARD, st.lists(LINES, min_size=1, max_size=4))
def test_what_is_exported_reads_back_as_the_same_deck(kind, title, lines):
    spelling = vocabulary().spell([line.name for line in lines])
    kept = []
    for line in lines:
        with suppress(UnreadableInput):
            kept.append(
                clean_line(DeckLine(**{**vars(line), "name": spelling.get(line.key, line.name)}))
            )
    assume(kept)
    deck = DeckList(clean_title(title), merge_lines(kept))
    assert read(written(kind, deck).encode()) == deck


def assert_read_or_refused(data):
    try:
        deck = read(data)
    except UnreadableInput as refusal:
        message = refusal.message
        assert message.encode()
    else:
        assert deck.lines
        assert all(line.name and 0 < line.count <= MAX_COUNT for line in deck.lines)


@given(st.binary() | st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_bytes_give_a_list_or_a_clean_refusal(data):
    assert_read_or_refused(data)


@given(st.sampled_from([COCKATRICE, MTGO, JSON, *SHEETS]), st.integers(0, 400), AWKWARD, st.data())
def test_a_damaged_file_gives_a_list_or_a_clean_refusal(text, at, damage, data):
    at %= len(text)
    assert_read_or_refused(text[:at] + damage + text[at + data.draw(st.integers(0, 9)) :])
