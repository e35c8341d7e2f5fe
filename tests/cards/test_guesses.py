"""What the import makes of the spellings of Magic Set Editor and Cockatrice."""

import json

import pytest

from games.registry import get_game
from tests.cards.making import MYTHREL, bring, card, errors, in_set
from tests.cards.test_api import send_file
from tests.cards.test_file_kinds import read
from tests.fixtures.people import api_for
from tests.fixtures.running import run_command

BATTLEGROUNDS = get_game("battlegrounds")


def cockatrice(*cards):
    """Each card is its name, its rarity, and then `key=value` for each property."""

    def element(name, rarity, *properties):
        inner = "".join("<{0}>{1}</{0}>".format(*each.split("=")) for each in properties)
        return f'<card><name>{name}</name><prop>{inner}</prop><set rarity="{rarity}"/></card>\n'

    body = "".join(element(*each) for each in cards)
    return f'<cockatrice_carddatabase version="4"><cards>\n{body}</cards></cockatrice_carddatabase>'


def one(*properties, game=MYTHREL, rarity="common", **choices):
    reading = read(cockatrice(("Ox", rarity, *properties)), game, **choices)
    assert reading.errors == []
    return reading.rows[0] if reading.rows else None


MEADOW = cockatrice(
    ("Moss Hulk", "special", "type=Creature — Ooze", "manacost=XG", "pt=*/1+*"),
    ("Long Dusk", "Mythic Rare", "type=Enchantment", "manacost=2B"),
    ("Meadow", "Basic Land", "type=Basic Land - Plains"),
    ("Bog", "Basic Land", "type=Basic Land - Swamp"),
)


@pytest.mark.parametrize(
    ("line", "in_mythrel", "in_battlegrounds"),
    [
        ("Sorcery", "spell", "effect"),
        ("Tribal Instant — Elf", "spell", "effect"),
        ("Instant // Sorcery", "spell", "effect"),
        ("Creature — Elf // Sorcery — Adventure", "creature", "entity"),
        ("Legendary Enchantment", "spell", "item"),
        ("Enchantment - Aura Curse", "equipment", "armament"),
        ("Artifact", "equipment", "item"),
        ("Artifact — Equipment", "equipment", "armament"),
        ("Artifact — Vehicle", "equipment", "armament"),
        ("Land Creature — Dryad", "creature", "entity"),
        ("Legendary Planeswalker — Ox", "creature", "avatar"),
        ("Battle — Siege", "creature", "fortification"),
        ("Basic Snow Land — Forest", None, "fortification"),
        ("Token Creature — Ox", None, None),
        ("Emblem", None, None),
    ],
)
def test_a_magic_type_becomes_the_games_nearest(line, in_mythrel, in_battlegrounds):
    rows = [one(f"type={line}", game=game) for game in (MYTHREL, BATTLEGROUNDS)]
    assert [row and row.card.type for row in rows] == [in_mythrel, in_battlegrounds]


@pytest.mark.parametrize(
    ("cost", "mana", "in_battlegrounds"),
    [
        ("XRR", 2, "XRR"),
        ("{10}{G}", 11, "{10}{G}"),
        ("1{B/P}{B/P}", 3, "1BB"),
        ("WUB/PRG", 5, "WUBRG"),
        ("{2/W}{2/W}", 4, "4"),
        ("2CS", 4, "4"),
        ("1B // 3W", 2, "1B"),
        ("2ww", 4, "2WW"),
    ],
)
def test_mana_symbols_are_counted(cost, mana, in_battlegrounds):
    assert one("type=Instant", f"manacost={cost}").card.cost == mana
    assert one("type=Instant", f"manacost={cost}", game=BATTLEGROUNDS).card.cost == in_battlegrounds


@pytest.mark.parametrize(
    ("printed", "numbers"),
    [
        ("*/*", (0, 1)),
        ("1+*/*+2", (1, 2)),
        ("X/7-*", (0, 7)),
        ("0/0", (0, 1)),
        ("-1/3", (0, 3)),
        ("2/2 // 4/4", (2, 2)),
    ],
)
def test_a_number_that_varies_is_its_fixed_part_and_a_creature_lives(printed, numbers):
    ox = one("type=Creature", f"pt={printed}").card
    assert (ox.attack, ox.defense) == numbers


@pytest.mark.parametrize(
    ("printed", "meant"),
    [("Basic Land", "common"), ("U", "uncommon"), ("special", "rare"), ("masterpiece", "mythical")],
)
def test_a_magic_rarity_becomes_the_games_nearest(printed, meant):
    assert one("type=Instant", rarity=printed).printing.rarity == meant


def test_loyalty_is_health_where_the_card_can_have_any():
    walker = ("type=Planeswalker", "loyalty=4")
    assert one(*walker, game=BATTLEGROUNDS).card.health == 4
    assert one(*walker, meanings={"type": {"Planeswalker": "spell"}}).card.defense is None


def test_a_battles_defense_does_not_take_the_place_of_every_toughness():
    siege, ox = ("Siege", "", "type=Battle", "defense=5"), ("Ox", "", "type=Creature", "pt=2/3")
    assert [row.card.defense for row in read(cockatrice(siege, ox)).rows] == [5, 3]


def test_a_creature_of_two_types_keeps_its_classes():
    assert (
        one("type=Artifact Creature — Golem Mage", game=BATTLEGROUNDS).card.classes == "Golem Mage"
    )


def test_magic_set_editors_own_fields_for_subtypes_and_levels_are_read():
    cart = "card:\n\tname: Cart\n\tsuper type: Artifact\n\tsub type: Vehicle\n\tpower: 3\n"
    saga = "card:\n\tname: Tale\n\tsuper type: Enchantment\n\tlevel 1 text: Sing.\n\tname 2: End\n"
    reading = read(cart + saga, BATTLEGROUNDS)
    cart, saga = (row.card for row in reading.rows)
    assert (cart.type, cart.attack, saga.text) == ("armament", 3, "Level 1: Sing.")
    assert reading.notes == ["Cards of two halves or faces, of which the first is read: 1."]


def test_what_nobody_could_know_is_refused_with_its_line(db):
    odd = cockatrice(
        ("Ox", "", "type=Hero — Elf"),
        ("Yak", "", "type=Creature", "pt=½/2"),
        ("Gnu", "shiny", "type=Instant"),
    )
    summary = bring(odd)
    assert [line for line, _ in errors(summary)] == [2, 3, 4]
    assert summary.strange == {"type": ["Hero"], "attack": ["½"], "rarity": ["shiny"]}
    told = {"type": {"Hero": "creature"}, "attack": {"½": "1"}, "rarity": {"shiny": "rare"}}
    assert bring(odd, meanings=told).added == 3


def test_a_sheet_of_ones_own_is_never_guessed_at(db):
    summary = bring("name,type,power\nMeadow,Land,\nOx,creature,*\n")
    assert ([line for line, _ in errors(summary)], summary.guesses) == ([2, 3], [])


def test_the_command_shows_its_guesses_and_a_value_overrules_each(db, tmp_path):
    (path := tmp_path / "meadow.xml").write_text(MEADOW)
    command = ("cards_import", path, "--game", "mythrel", "--set", "CORE")
    said = run_command(*command, "--dry-run").out
    assert '"type:Basic Land=skip" (2 rows from line 4)' in said
    assert "Rows that are left out for their type: 2." in said
    guesses = json.loads(run_command(*command, "--dry-run", "--json").out)["guesses"]
    assert [(g["column"], g["cell"], g["value"]) for g in guesses] == [
        ("type", "Basic Land", "skip"),
        ("type", "Enchantment", "spell"),
        ("cost", "XG", "1"),
        ("attack", "*", "0"),
        ("defense", "1+*", "1"),
        ("rarity", "special", "rare"),
    ]
    values = ["type:basic land=spell", "type:Enchantment=skip", "cost:XG=5", "attack:*=3"]
    values += ["defense:1+*=4", "rarity:special=exotic", "rarity:Basic Land=common"]
    done = json.loads(run_command(*command, "--json", *(f"--value={v}" for v in values)).out)
    hulk = card("Moss Hulk")
    assert (done["added"], done["guesses"], card("Long Dusk")) == (3, [], None)
    assert (hulk.cost, hulk.attack, hulk.defense) == (5, 3, 4)
    assert (card("Bog").type, in_set("Moss Hulk").printing.rarity) == ("spell", "exotic")


def test_the_api_shows_its_guesses(db, editor):
    told = json.dumps({"type": {"Enchantment": "equipment"}})
    answer = send_file(api_for(editor), MEADOW, meanings=told).json()
    land = {"column": "type", "cell": "Basic Land", "value": "skip", "line": 4, "rows": 2}
    assert [guess for guess in answer["guesses"] if guess["column"] == "type"] == [land]
    assert card("Long Dusk").type == "equipment"
