"""Each kind of card file, read without a database."""

import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cards.importing import json_cards, mse
from cards.importing.detection import open_bytes, open_path
from cards.importing.mapping import ImportChoices, headings_of, map_columns
from cards.importing.rows import RowReader
from files import csv_files
from files.errors import UnreadableInput
from files.sheets import write_csv
from files.workbooks import write_workbook
from games.registry import get_game
from tests.cards.making import MYTHREL, SHEET, zipped
from tests.files.mangling import mangled

MSE = """\
mse version: 2.0.0
game: magic
set info:
\ttitle: Embers
styling:
\tmagic-m15:
\t\tname: not a card
card:
\thas styling: false
\tname: Cinder Pup
\tcasting cost: 1R
\timage: image1
\tsuper type: <word-list-type>Legendary Creature</word-list-type>
\tsub_type: <word-list-race>Dog</word-list-race><sep-soft> — </sep-soft>
\trarity: mythic rare
\trule text:
\t\t<kw-A><nospellcheck>Swift</nospellcheck><atom-reminder-core> (Go.)</atom-reminder-core></kw-A>
\t\tOn summon: Deal <sym>1</sym> damage to target creature.
\tpower: 2
\ttoughness: 1
# a comment
card:
\tname: Less \x01 More
\tsuper_type: Instant
\trule_text: Draw<sep-soft> this out</sep-soft> a card.
keyword:
\tkeyword: Swift
"""
COCKATRICE_4 = """\
<?xml version="1.0" encoding="UTF-8"?>
<cockatrice_carddatabase version="4">
  <sets><set><name>CORE</name><longname>Embers</longname></set></sets>
  <cards>
    <card>
      <name>Cinder Pup</name>
      <text>Swift
On summon: Deal 1 damage to target creature.</text>
      <prop>
        <type>Creature — Dog</type><maintype>Creature</maintype><side>front</side>
        <manacost>{1}{R}</manacost><cmc>2</cmc><pt>2/1</pt>
      </prop>
      <set rarity="common" num="9">OLD</set>
      <set rarity="mythic" picURL="https://example.com/pup.png">CORE</set>
    </card>
    <card>
      <name>Less &lt; More</name><text>Draw a card.</text>
      <prop><type>Sorcery</type></prop><set>CORE</set>
    </card>
    <card><name>Pup Token</name><token>1</token></card>
  </cards>
</cockatrice_carddatabase>
"""
COCKATRICE_3 = """\
<cockatrice_carddatabase version="3"><cards>
<card><name>Cinder Pup</name><set rarity="Mythic Rare">X</set><set>Y</set><manacost>1R</manacost>
<type>Artifact Creature - Dog</type><pt>2/1</pt><tablerow>2</tablerow>
<text>Swift&#10;On summon: Deal 1 damage to target creature.</text></card>
<card><name>Less &lt; More</name><type>Instant</type><text>Draw a card.</text></card>
</cards></cockatrice_carddatabase>
"""
PUP = {
    "name": "Cinder Pup",
    "type": "creature",
    "cost": 2,
    "attack": 2.0,
    "defense": "1",
    "keywords": ["Swift"],
    "rarity": "mythical",
    "limit": None,
    "text": "On summon: Deal 1 damage to target creature.",
}
LESS = {"Name": "Less < More", "Type": "spell", "Text": "Draw a card."}
ROWS = [
    ["Card name", "Type", "Cost (mana)", "ATK", "Defence", "Keywords", "Rarity", "Rules text"],
    ["Cinder Pup", "Creature", 2, 2.0, 1, "swift", "Mythic", PUP["text"]],
    ["Less < More", "spell", None, None, None, None, None, "Draw a card."],
]
FILES = {
    "workbook": write_workbook([["Embers"], [], *ROWS], "Cards"),
    "json list": json.dumps([PUP, LESS], indent=2),
    "json object": json.dumps({"name": "Embers", "cards": [PUP, LESS]}),
    "json by name": json.dumps(
        {"Cinder Pup": PUP, "Less < More": {"type": "spell", "text": LESS["Text"]}}
    ),
    "json lines": f"{json.dumps(PUP)}\n{json.dumps(LESS)}\n",
    "json with comments": f"// Embers\n[\n  // a dog\n{json.dumps(PUP)},\n{json.dumps(LESS)}]",
    "json from a chat": f"\n```json\n{json.dumps([PUP, LESS])}\n```\n",
    "csv from a chat": f"```\n{write_csv(ROWS)}```",
    "json utf-16": json.dumps([PUP, LESS]).encode("utf-16"),
    "json zipped": zipped({"Embers/cards.json": json.dumps([PUP, LESS])}),
    "mse": zipped({"set": "\ufeff" + MSE.replace("\n", "\r\n")}),
    "mse bare": MSE,
    "mse spaces": MSE.replace("\t", "    "),
    "mse zipped folder": zipped({"Embers.mse-set/set": MSE, "__MACOSX/Embers.mse-set/set": ""}),
    "mse included": zipped({"set": "mse_version: 2.1\ninclude_file: card pup\n", "card pup": MSE}),
    "mse with a blank card": f"{MSE}card:\n\thas styling: false\n\tname: \n\trarity: common\n",
    "mse hybrid mana": MSE.replace("cost: 1R", "cost: 1R/G"),
    "cockatrice 4": COCKATRICE_4,
    "cockatrice 4 with cmc alone": COCKATRICE_4.replace("<manacost>{1}{R}</manacost>", ""),
    "cockatrice 4 windows": COCKATRICE_4.encode("cp1252"),
    "cockatrice 3 with no sets block": COCKATRICE_3,
}


def read(data, game=MYTHREL, **choices):
    data = data.encode() if isinstance(data, str) else data
    choices = ImportChoices(**choices)
    source = open_bytes(data, headings_of(game.schema), choices.only or "CORE")
    return RowReader(game, source, map_columns(source, game.schema, choices), choices).read({})


def refusal(data):
    with pytest.raises(UnreadableInput) as caught:
        read(data)
    return caught.value.line, caught.value.message


@pytest.mark.parametrize("kind", FILES)
def test_every_kind_of_file_gives_the_same_cards(kind):
    reading = read(FILES[kind])
    assert reading.errors == []
    pup, less = reading.rows
    assert (pup.card.name, pup.card.type, pup.card.cost) == ("Cinder Pup", "creature", 2)
    assert (pup.card.attack, pup.card.defense, pup.card.keywords) == (2, 1, ("Swift",))
    assert (pup.card.text, pup.card.manual, pup.printing.rarity) == (PUP["text"], "", "mythical")
    assert (less.card.name, less.card.type, less.card.text) == (
        "Less < More",
        "spell",
        "Draw a card.",
    )


@pytest.mark.parametrize(
    ("kind", "lines"),
    [("json list", [2, 15]), ("mse", [8, 22]), ("cockatrice 4", [5, 16]), ("workbook", [4, 5])],
)
def test_a_card_knows_its_line(kind, lines):
    assert [row.line for row in read(FILES[kind]).rows] == lines


def test_a_magic_type_line_fills_battlegrounds_own_columns():
    text = "card:\n\tname: Nyx\n\tsuper_type: Legion Entity\n\tsub_type: Vampire\n\ttoughness: 3"
    [row] = read(text, get_game("battlegrounds")).rows
    assert (row.card.faction, row.card.classes, row.card.health) == ("Legion", "Vampire", 3)


def test_one_set_can_be_taken_from_a_database_of_many():
    [row] = read(COCKATRICE_4, only="old").rows
    assert (row.printing.rarity, row.printing.number) == ("common", "9")


def test_a_set_may_be_a_folder_and_no_link_leads_out_of_it(tmp_path):
    folder = tmp_path / "Embers.mse-set"
    folder.mkdir()
    (tmp_path / "outside").write_text(MSE)
    (folder / "set").write_text(MSE)
    assert open_path(folder, {}, "").title == "Embers"
    (folder / "set").write_text("include_file: link")
    (folder / "link").symlink_to(tmp_path / "outside")
    with pytest.raises(UnreadableInput, match="points outside"):
        open_path(folder, {}, "")


CHAIN = {f"f{n}": f"include_file: f{n + 1}" for n in range(mse.MAX_INCLUDE_DEPTH + 1)}
ENTITIES = '<!DOCTYPE x [<!ENTITY a "aa">]>\n<cockatrice_carddatabase>&a;</cockatrice_carddatabase>'
REFUSALS = [
    (b"", 1, "The file is empty"),
    ("name,type\n", 1, "no cards"),
    ('[\n{"name": "Ox",}\n]', 2, "not well formed"),
    ('[{"name": "Ox"},\n"Yak"]', 2, "must be an object"),
    ('[{"name": "Ox", "cost": 1, "cost": 2}]', 1, 'two values for "cost"'),
    ("[" * (json_cards.MAX_DEPTH + 1), 1, "nested deeper than the limit"),
    ("[" + "{}," * (json_cards.MAX_VALUES // 2), None, "limit of 2,000,000 values"),
    ("\n" * (csv_files.MAX_LINES + 1), None, "limit of 2,000,000 lines"),
    ("card:\n\tname: Ox\nand so on", 3, "neither"),
    ("card:\n\tname: Ox\ninclude file: more", 3, '"more" is missing'),
    (zipped({"set": "include_file: ../secret"}), 1, "points outside"),
    (zipped({"set": "\ninclude_file: a", "a": "include_file: a"}), 2, "includes itself"),
    (zipped({"set": "include_file: f0", **CHAIN}), 1, "included over 10 deep"),
    (zipped({"a.csv": SHEET, "b.csv": SHEET}), None, 'both "a.csv" and "b.csv"'),
    (zipped({"notes.txt": ""}), None, "no file of cards"),
    ("<cockatrice_deck/>", 1, "not a Cockatrice card database"),
    (ENTITIES, 1, "never expanded"),
]


@pytest.mark.parametrize(("data", "line", "cause"), REFUSALS, ids=[r[2] for r in REFUSALS])
def test_a_refusal_names_the_line_and_the_cause(data, line, cause):
    at, message = refusal(data)
    assert at == line
    assert cause in message


@pytest.mark.parametrize("escape", ["\\u0000", "\\ud800", "\\u0007"])
def test_a_character_that_nothing_can_store_is_a_rows_error(escape):
    [error] = read(f'[{{"name": "O{escape}x", "type": "spell"}}]').errors
    assert error.message == "O\ufffdx, name: This holds a character that cannot be printed."


def holds_only_whole_cards(data):
    with suppress(UnreadableInput):
        for row in read(data).rows:
            assert MYTHREL.schema.read_columns(MYTHREL.schema.write(row.card)) == row.card


@pytest.mark.parametrize(
    "text",
    [SHEET, FILES["json list"], FILES["json by name"], MSE, COCKATRICE_4],
    ids=["csv", "json", "json by name", "mse", "cockatrice"],
)
@given(data=st.data())
def test_a_mangled_file_gives_whole_cards_or_a_clean_refusal(text, data):
    holds_only_whole_cards(data.draw(mangled(text.encode())))


@given(st.binary(max_size=200) | mangled(FILES["mse included"]))
def test_any_bytes_give_whole_cards_or_a_clean_refusal(data):
    holds_only_whole_cards(data)


KEYS = st.sampled_from(["name", "type", "cards", "cost", "", "spell"])


@given(
    st.recursive(
        st.none() | st.floats() | KEYS,
        lambda v: st.lists(v) | st.dictionaries(KEYS, v),
        max_leaves=8,
    )
)
def test_any_json_gives_whole_cards_or_a_clean_refusal(value):
    holds_only_whole_cards(json.dumps(value))


def test_a_dash_for_a_text_is_no_text():
    card = MYTHREL.schema.read({"name": "Ox", "type": "creature", "text": "—"})
    assert (card.text, card.manual) == ("", "")


def test_a_word_document_is_told_from_a_set():
    with pytest.raises(UnreadableInput, match="not a workbook"):
        read(zipped({"word/document.xml": "<a/>", "docProps/app.xml": "<a/>"}))
