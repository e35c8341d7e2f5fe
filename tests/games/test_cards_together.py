"""What happens where two cards' texts meet."""

import pytest

from files.errors import UnreadableInput
from games.core import judging, referee
from games.registry import get_game
from tests.games.custom_cards import Battlegrounds, Mythrel, creature, effect, entity, item, spell


def test_an_ability_responds_at_a_card_in_a_crypt():
    moth = item("1 honor: Annihilate target card from a crypt.")
    table = Battlegrounds(["Newt"], ["Moth"], Moth=moth).put("Ana", "Ox", zone="crypt")
    table.play("Ana: attack Newt -> Ben/Fort", "Ben: respond Moth -> Ox").settle()
    assert (table.cards("Ana/crypt"), table.cards("Ana/annihilated")) == ([], ["Ox"])


@pytest.mark.parametrize(
    ("text", "newt", "ox"),
    [
        ("Prevent all damage that would be dealt to attacking entities.", "2/4", "3/3"),
        ("Prevent all damage that would be dealt by attacking entities.", "2/1", "3/5"),
        ("Prevent all damage that would be dealt to defending entities.", "2/1", "3/5"),
    ],
)
def test_an_entity_is_still_in_its_attack_as_the_damage_lands(text, newt, ox):
    table = Battlegrounds(["Veil", "Elk"], ["Ox"], Veil=item(text), Elk=entity(body="2/4"))
    table.play("Ana: attack Elk -> Ox", "Ben: defend Ox").settle()
    assert (table.body("Elk"), table.body("Ox")) == (newt, ox)


def test_an_entity_that_falls_in_its_attack_dies_attacking():
    bell = item("Whenever an attacking entity dies, you gain 2 gold.")
    table = Battlegrounds(["Bell", "Newt"], ["Ox"], Bell=bell)
    table.play("Ana: attack Newt -> Ox", "Ben: defend Ox").settle()
    assert table.totals("gold") == [12, 10]


def test_an_entity_attacks_no_longer_once_its_blow_has_landed():
    ram = entity("While this entity is attacking, it gets +3/+0.")
    table = Battlegrounds(["Ram"], Ram=ram).play("Ana: attack Ram -> Ben/Fort").settle()
    assert (table.body("Ram"), table.piece("Ben/Fort").values["damage"]) == ("2/2", 5)


def test_a_silenced_entity_keeps_its_attack_and_no_other_ability():
    sage, hush = entity("1 honor: You gain 1 gold."), effect("Silence target entity.")
    table = Battlegrounds(["Sage"], Sage=sage, Hush=hush).play("Ana: play Hush -> Sage").settle()
    assert table.refused("Ana: use Sage").rule == "card-text"
    table.play("Ana: attack Sage -> Ben/Fort").settle()
    assert table.piece("Ben/Fort").values["damage"] == 2


def test_an_entity_that_is_transformed_in_response_deals_no_damage():
    table = Battlegrounds(["Ox"], Warp=effect("Transform target entity into a 0/1 Toad."))
    table.play("Ana: attack Ox -> Ben/Fort", "Ben: respond Warp -> Ox").settle()
    assert table.piece("Ben/Fort").values["damage"] == 0
    assert "Ox has become another card" in table.log()


@pytest.mark.parametrize("target", ["Ben", "Siren"])
def test_an_attacker_that_a_trigger_takes_does_not_strike_its_new_side(target):
    siren = creature("Whenever an enemy creature attacks, take control of it.")
    table = Mythrel(["Ox"], ["Siren"], Siren=siren).play(f"Ana: attack Ox -> {target}")
    assert (table.totals("life"), table.body("Siren"), table.body("Ben/Ox")) == (
        [35, 35],
        "2/2",
        "3/5",
    )


def test_what_a_card_holds_is_let_go_though_it_leaves_as_another():
    text = (
        "On summon: Take control of an enemy creature for as long as this creature stays in play."
    )
    warp, doom = spell("Transform a creature into a 0/1 Toad."), spell("Destroy a creature.")
    table = Mythrel([], ["Ox"], Jailer=creature(text), Warp=warp, Doom=doom)
    table.play("Ana: play Jailer -> Ox", "Ana: play Warp -> Jailer", "Ana: play Doom -> Toad")
    assert table.cards("Ben/field") == ["Ox"]


def test_a_new_creature_attacks_if_it_becomes_a_swift_one():
    hare = spell("Transform a creature into a 4/4 Hare with Swift.")
    table = Mythrel(Leap=hare, Warp=spell("Transform a creature into a 1/1 Toad."))
    table.play("Ana: play Newt", "Ana: play Leap -> Newt", "Ana: attack Hare -> Ben")
    assert table.totals("life") == [35, 31]
    table.play("Ana: play Warp -> Hare")
    assert table.refused("Ana: attack Toad -> Ben").rule == "asleep"


@pytest.mark.parametrize("name", ["Done", "None"])
def test_a_card_that_is_named_like_an_answer_can_be_chosen(name):
    darts = spell("Deal 1 damage to up to two target creatures.")
    table = Mythrel([], ["Ox", name], Darts=darts, **{name: creature()})
    table.play("Ana: play Darts -> Ox", f"Ana: choose {name}")
    table.play("Ana: play Darts -> Ox", "Ana: choose done")
    assert (table.body("Ox"), table.body(name)) == ("3/3", "2/1")


def test_a_card_with_modes_says_how_it_is_aimed():
    fork = spell("Choose one - Deal 1 damage to a creature; or gain 2 life.")
    refusal = Mythrel([], ["Ox"], Fork=fork).refused("Ana: play Fork -> Ox")
    assert '"choose" its mode and target' in refusal.message


@pytest.mark.parametrize(
    "text",
    [
        "Has +2 Attack while your deck is empty.",
        "Costs 1 less for each card in your deck.",
        "Play only if you have 5 or fewer cards in your deck.",
    ],
)
def test_a_standing_rule_does_not_guess_the_size_of_a_deck(text):
    card = get_game("mythrel").schema.read({"name": "Miser", **creature(text)})
    assert "what a hand or a deck holds" in card.manual


ECHO = "Whenever a creature takes damage, deal 1 damage to each creature 50 times."


def test_a_move_that_sets_off_too_much_is_refused(monkeypatch):
    monkeypatch.setattr(referee, "MAX_WORK", 20_000)
    table = Mythrel(["Echo"] * 4, Echo=creature(ECHO, "1/99"), Dart=spell("Deal 1 damage."))
    assert table.refused("Ana: play Dart -> Echo").rule == "too-much"
    assert table.play("Ana: play Dart -> Ben").totals("life") == [35, 34]


@pytest.mark.parametrize("turns", [0, 50])
def test_a_record_that_sets_off_too_much_is_refused(monkeypatch, turns):
    monkeypatch.setattr(judging, "MAX_WORK", 20_000)
    text = "At the end of each turn, restore 1 health to each creature 99 times."
    lines = [
        "Game: mythrel",
        "Seats: Ana, Ben",
        f'Card: Hum -> type=creature, cost=0, attack=1, defense=1, text="{text}"',
        "Ana: play Hum",
        *["Ana: end", "Ben: end"] * (turns + 1),
    ]

    def judge():
        return judging.judge_record("\n".join(lines), lambda game: game.samples.catalog)

    if turns:
        with pytest.raises(UnreadableInput, match="more than the hall will work out"):
            judge()
    else:
        assert judge().refusal is None
