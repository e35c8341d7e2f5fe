import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from files.errors import UnreadableInput
from files.names import clean_text, normalize_name
from games.registry import get_game
from tournaments.results import read_results, write_document, write_rows
from tournaments.results.values import PastEntry, PastEvent, PastPlayer, PastRound, PastTable

HEADER = "round,player,opponent,wins,losses,draws\n"
CLEAN = HEADER + "1,Ana,Zoë,2,1,0\n1,Cleo,,2,0,0\n2,Cleo,Ana,1,1,1\n"


def read(data, game="mythrel"):
    return read_results(data.encode() if isinstance(data, str) else data, get_game(game))


def tables(past):
    return [[(t.entries, t.wins, t.draws, t.forfeit) for t in r.tables] for r in past.rounds]


def refusal(data, game="mythrel"):
    with pytest.raises(UnreadableInput) as caught:
        read(data, game)
    return caught.value


def workbook():
    book, file = Workbook(), io.BytesIO()
    for line in CLEAN.splitlines():
        book.active.append([int(cell) if cell.isdigit() else cell for cell in line.split(",")])
    book.save(file)
    return file.getvalue()


SAVED = {
    "clean": CLEAN,
    "excel": CLEAN.replace(",", ";").replace("\n", "\r\n").encode("cp1252"),
    "unicode text": CLEAN.replace(",", "\t").encode("utf-16"),
    "workbook": workbook(),
    "from a chat": f"```csv\n{CLEAN}```\n",
    "title and blank rows": "Friday Night,,,,,\n\n" + CLEAN + ",,,,,\n",
    "other headings": CLEAN.replace(HEADER, "Rd, Player 1, Player 2, W, L, Ties\n"),
    "rounds in words": CLEAN.replace("\n1,", "\nRound 1,").replace("\n2,", "\nR2,"),
    "decimals": CLEAN.replace("2,1,0", "2.0,1.0,"),
    "a marked bye": CLEAN.replace(",,2,0,0", ",BYE,,,"),
    "a dash for a bye": CLEAN.replace(",,", ",-,"),
    "the bye first": CLEAN.replace("Cleo,,2,0", "(bye),Cleo,0,2"),
    "another spelling": CLEAN.replace("Cleo,Ana", " CLEO ,ana"),
    "rows out of order": HEADER + "2,Cleo,Ana,1,1,1\n1,Ana,Zoë,2,1,0\n1,Cleo,,2,0,0\n",
}


@pytest.mark.parametrize("way", SAVED)
def test_a_sheet_reads_the_same_however_it_was_saved(way):
    past = read(SAVED[way])
    assert tables(past) == [
        [(["Ana", "Zoë"], [2, 1], 0, False), (["Cleo"], [2, 0], 0, False)],
        [(["Cleo", "Ana"], [1, 1], 1, False)],
    ]
    statuses = {entry.name: entry.status for entry in past.entries}
    assert statuses == {"Ana": "active", "Zoë": "dropped", "Cleo": "active"}


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("x,Di,Ed,2,0,0", '"round" needs a whole number from 1 to 99, not "x"'),
        ("100,Di,Ed,2,0,0", "from 1 to 99"),
        ("4,Di,Ed,2,0,0", "round 3 has no rows"),
        ("2,Di,Ed,,0,0", '"wins" needs a whole number of games, but it is blank'),
        ("2,Di,,,,", "blank"),
        ("2,Di,Ed,2,-1,0", '"losses" needs'),
        ("2,Di,Ed,1.5,0,0", 'not "1.5"'),
        ("2,Di,Ed,4,0,0", "not possible in a best of 5"),
        ("2,Di,Ed,0,0,10", "drawn games"),
        ("2,,Ed,2,0,0", "no player"),
        ("2,Di,di,2,0,0", "their own opponent"),
        ("2,Di,Ana,2,0,0", "Ana plays twice in round 2, here and on line 4"),
        (f"2,{'x' * 61},Ed,2,0,0", "over 60 characters"),
        ("2,Di, Jr,Ed,2,0,1", "double quotes"),
    ],
)
def test_a_bad_row_is_refused_with_its_line_and_cause(row, cause):
    error = refusal(CLEAN + row)
    assert error.line == 5
    assert cause in error.message


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        (HEADER, "no results"),
        (CLEAN.replace("wins", "wims"), 'No column is headed "wins"'),
        (CLEAN.replace("draws", "drwas"), 'Is "drwas" a typo'),
        (HEADER + "".join(f"1,P{n},,2,0,0\n" for n in range(4097)), "at most 4,096 entries"),
        (HEADER.strip() + ",ruling\n1,A,B,2,0,0,maybe", '"ruling" is forfeit'),
        (HEADER.strip() + ",plays_as\n1,A,B,2,0,0,Legion", 'Mythrel has no side "Legion"'),
        (HEADER.strip() + ",pod\n1,A,B,1,0,0,1\n1,A,C,1,0,0,1", "Mythrel seats 2"),
        (HEADER.strip() + ",pod\n1,A,B,1,0,0,1\n1,C,D,1,0,0,1", "same player and wins"),
        (HEADER.strip() + ",partner\n1,A,,2,0,0,B\n2,A,,2,0,0,C", "Teams stay together"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_bad_sheet_is_refused_with_its_cause(text, cause):
    assert cause in refusal(text).message


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"entries"', "entries", "not valid JSON"),
        ("mythhall-event-1", "other", "not an exported event"),
        ('"game": ""', '"game": "mon"', 'an event of "mon"'),
        ('"draws": 1', '"draws": "one"', "$.rounds[1].tables[0].draws"),
        ('"draws"', '"drawn"', "unknown field `drawn`"),
        ('"name": "Zoë"', '"name": "Zed"', '"Zoë", who is not among the entries'),
        ('"name": "Zoë"', '"name": "ANA"', "entered twice"),
        ("Zoë", r"Zo\u0000", "null"),
        ("Zoë", r"Zo\ud800", "half of a character"),
        ('"draws": 1', '"draws": ' + "[" * 100_000, "nested too deeply"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_document_is_refused_with_its_cause(old, new, cause):
    assert cause in refusal(write_document(read(CLEAN)).replace(old, new)).message


def test_a_name_never_runs_as_a_formula():
    assert "1,'=1+1,'@Ben,2,0,0" in write_rows(read(HEADER + "1,=1+1,@Ben,2,0,0"))


NAMES = st.one_of(
    st.sampled_from(["Bye", "-", "None", "=A1", "'", "Ana & Ben", 'O"Neil, Jr;', "007", "player"]),
    st.text(st.characters(categories=["L", "N", "P", "S", "Zs"]), max_size=12).map(clean_text),
).filter(normalize_name)


@st.composite
def events(draw):
    """Of Mythic Challenge, which has singles, pods and teams."""
    size = draw(st.sampled_from([1, 2]))
    names = draw(st.lists(NAMES, min_size=4, max_size=10, unique_by=normalize_name))
    teams = zip(*[iter(names)] * size, strict=False)
    entries = [PastEntry([PastPlayer(name) for name in team]) for team in teams]
    rounds = []
    for _ in range(draw(st.integers(1, 3))):
        waiting, seated = list(draw(st.permutations([entry.name for entry in entries]))), []
        while waiting:
            table = [waiting.pop() for _ in range(draw(st.integers(1, min(len(waiting), 4))))]
            wins = [draw(st.integers(0, 2)) for _ in range(max(len(table), 2))]
            if len(table) > 1 and draw(st.integers(0, 5)) == 0:
                seated.append(PastTable(table, None))
            else:
                seated.append(PastTable(table, wins, draw(st.integers(0, 3)), draw(st.booleans())))
        rounds.append(PastRound(seated))
    return PastEvent(entries, rounds)


@given(events())
def test_what_is_written_reads_back_the_same(past):
    assert read(write_document(past), "challenge") == past
    again = read(write_rows(past), "challenge")
    assert tables(again) == tables(past)
    assert sorted(map(repr, again.entries)) == sorted(map(repr, past.entries))


@given(st.data())
def test_a_damaged_file_is_read_or_refused_but_never_crashes(data):
    further = HEADER.strip() + ",pod,partner,plays_as,ruling,seed\n1,A,B,1,0,0,1,,,,\n1,A,C,1,0,0,1"
    document = json.dumps(json.loads(write_document(read(CLEAN))))
    text = data.draw(st.sampled_from([CLEAN, further, document]))
    for _ in range(data.draw(st.integers(1, 3))):
        at = data.draw(st.integers(0, len(text)))
        put = data.draw(st.sampled_from(["", ",", '"', "\n", "9", "-", "bye", "null", "[]", "\0"]))
        text = text[:at] + put + text[at + data.draw(st.integers(0, 4)) :]
    try:
        outcome = read(text, "challenge").rounds
    except UnreadableInput as error:
        outcome = error.message
    assert outcome
