from random import Random

import pytest

from files.errors import UnreadableInput
from files.names import clean_text, normalize_name, similar_names
from files.numbers import parse_integer
from files.text import MAX_LINE_LENGTH, decode, numbered_lines, read_file

TEXT = "4 Zoë’s Wyrm\n2 Café Imp\n"


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_every_encoding_and_line_end_gives_the_same_text(encoding, end):
    assert decode(TEXT.replace("\n", end).encode(encoding)) == TEXT


@pytest.mark.parametrize(
    ("data", "cause", "line"),
    [(b"a\nb\x07", "not a text file", 2), (b"a\n\n\x81", "Save it as UTF-8", 1)],
)
def test_what_is_not_text_is_refused_with_its_line(data, cause, line):
    with pytest.raises(UnreadableInput, match=cause) as refusal:
        decode(data)
    assert refusal.value.line == line


def test_any_bytes_give_text_or_a_refusal():
    random, outcomes = Random(1), set()
    for _ in range(2000):
        data = random.choice([b"", b"\xff\xfe", b"\xef\xbb\xbf"]) + random.randbytes(6)
        try:
            outcomes.add("\r" in decode(data))
        except UnreadableInput:
            outcomes.add("refused")
    assert outcomes == {False, "refused"}


def test_limits_are_named(tmp_path):
    (tmp_path / "big.txt").write_bytes(b"x" * 1_000_001)
    with pytest.raises(UnreadableInput, match="limit of 1 MB"):
        read_file(tmp_path / "big.txt", 1_000_000)
    with pytest.raises(UnreadableInput, match="over 10,000 characters") as refusal:
        numbered_lines("short\n" + "x" * (MAX_LINE_LENGTH + 1))
    assert refusal.value.line == 2


@pytest.mark.parametrize("typed", ["ZOË’S  WYRM", " zoe`s wyrm", "Zoe\u0308's\u00a0Wy\u200brm"])
def test_a_name_matches_however_it_is_typed(typed):
    assert normalize_name(typed) == "zoe's wyrm"


def test_a_mark_that_makes_another_letter_is_kept():
    assert normalize_name("ガラス") != normalize_name("カラス")


def test_a_tidy_name_keeps_its_case_and_accents():
    assert clean_text("\ufeff Zoe\u0308\t Wyrm ") == "Zoë Wyrm"


def test_only_likely_slips_are_suggested():
    assert similar_names("gold cofer", ["Gold Coffer", "Oak Bulwark"]) == ["Gold Coffer"]


@pytest.mark.parametrize("text", ["4", " 4.0 ", "4,00", "+4", "'4", "４", "04", "4.00E+00"])
def test_a_whole_number_as_spreadsheets_write_it(text):
    assert parse_integer(text) == 4


@pytest.mark.parametrize(
    "text", ["", "4.5", "1.000", "1,000", "4e2", "4.5E+00", "four", "9" * 5000]
)
def test_what_is_not_plainly_a_whole_number_is_none(text):
    assert parse_integer(text) is None


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["4× Spark\n4× Imp\n4× Pup\n", "Ñuño\nInês", "4 × Æ — “x”", ""])
def test_a_short_text_that_is_rich_in_symbols_is_read_right(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("data", "cause", "line"),
    [
        (b"a\rb\r\n\x07", "control characters", 3),
        ("a\rb\r".encode("utf-16") + b"c", "Save it as UTF-8", 1),
        (TEXT.encode("utf-16-le"), "Save it as UTF-8", 1),
        ("1,Иван Петров,Ольга Смирнова,2,1,0\n".encode("cp1251"), "Save it as UTF-8", 1),
        (b"{\\rtf1\\ansi\n4 Spark}", "rich text", 1),
        (b"%PDF-1.4\n1 0 obj\n", "a PDF", 1),
    ],
)
def test_a_refusal_names_the_kind_of_file_and_counts_any_line_end(data, cause, line):
    with pytest.raises(UnreadableInput, match=cause) as refusal:
        decode(data)
    assert refusal.value.line == line
