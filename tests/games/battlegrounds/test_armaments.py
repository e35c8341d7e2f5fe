import pytest

from tests.games.battlegrounds.table import Table, card, without_factions

SOLDIER, MAGE, BOTH = "Levy Spearman", "Hearth Adept", "Spellsword Captain"
LOOT = without_factions("Wolfskull Axe", "Infernal Armor", "Horned Casque")


@pytest.mark.parametrize(
    ("entity", "armament", "rule"),
    [
        ("Kennel Mastiff", "Boiled Leather", "minion"),
        (SOLDIER, "Staff of Embers", "magic-armament"),
        (SOLDIER, "Cloak of Feathers", "magic-armament"),
        (SOLDIER, "Yew Longbow", "class"),
        (MAGE, "Garrison Sword", "class"),
        ("Old King Berrin", "Boiled Leather", "wielder"),
    ],
)
def test_an_armament_is_refused_to_one_who_cannot_wield_it(entity, armament, rule):
    Table(ana=[entity]).refuses(f"Ana: deploy {armament} -> {entity}", rule)
    Table(ana=[entity, armament]).refuses(f"Ana: equip {armament} -> {entity}", rule)


@pytest.mark.parametrize(
    ("entity", "armament", "damage"),
    [
        (SOLDIER, "Garrison Sword", 3),
        (MAGE, "Staff of Embers", 4),
        (BOTH, "Staff of Embers", 4),
        (BOTH, "Wolfskull Axe", 5),
        ("Ranger of the Marches", "Yew Longbow", 4),
        ("Alley Cutpurse", "Notched Falchion", 4),
    ],
)
def test_an_entity_attacks_with_a_weapon_of_any_of_its_classes(entity, armament, damage):
    game = Table(ana=[entity], cards=LOOT).play(f"Ana: deploy {armament} -> {entity}")
    game.play(f"Ana: attack {entity} with {armament} -> Ben")
    assert (game["Ben"]["stamina"], game[entity]["exhausted"]) == (20 - damage, 1)


def test_an_entity_wields_one_body_armor_one_helm_one_shield_and_one_weapon():
    game = Table(ana=[SOLDIER], cards=LOOT)
    game.play("Ana: move ? from deck -> hand", "Ana: adjust Ana -> gold 20")
    for armament in ("Boiled Leather", "Plumed Helm", "Oathbound Shield", "Garrison Sword"):
        game.play(f"Ana: deploy {armament} -> {SOLDIER}")
    assert game[SOLDIER]["health"] == 3 + 1 + 1 + 2
    for armament in ("Infernal Armor", "Horned Casque", "Dented Buckler", "Notched Falchion"):
        game.refuses(f"Ana: deploy {armament} -> {SOLDIER}", "slot")


@pytest.mark.parametrize(
    ("first", "second", "rule"),
    [
        ("Wolfskull Axe", "Oathbound Shield", "two-handed"),
        ("Oathbound Shield", "Wolfskull Axe", "two-handed"),
        ("Garrison Sword", "Wolfskull Axe", "slot"),
    ],
)
def test_a_two_handed_weapon_rules_out_the_shield_and_no_other_armor(first, second, rule):
    game = Table(ana=[SOLDIER], cards=LOOT)
    game.play(*(f"Ana: deploy {a} -> {SOLDIER}" for a in (first, "Plumed Helm", "Boiled Leather")))
    game.refuses(f"Ana: deploy {second} -> {SOLDIER}", rule)
    game.play(f"Ana: unequip {first}", f"Ana: deploy {second} -> {SOLDIER}")


def test_an_armament_is_moved_in_deployment_once_a_turn_and_takes_its_gifts_along():
    game = Table(ana=[SOLDIER, BOTH]).play(f"Ana: deploy Oathbound Shield -> {SOLDIER}")
    game.refuses(f"Ana: equip Oathbound Shield -> {BOTH}", "once-a-turn")
    game.play("Ana: end", "Ben: end", f"Ana: equip Oathbound Shield -> {BOTH}")
    assert (game[SOLDIER]["health"], game[BOTH]["health"]) == (3, 6)
    game.play(f"Ana: attack {BOTH} -> Ben").refuses("Ana: unequip Oathbound Shield", "phase")


def test_an_armament_is_not_given_to_another_players_entity():
    Table(ben=[SOLDIER]).refuses(f"Ana: deploy Garrison Sword -> {SOLDIER}", "wielder")


def test_a_defeated_entitys_armaments_stay_in_play_unwielded():
    game = Table(ana=[SOLDIER, BOTH], ben=["Bloodclaw Succubus"])
    game.play(f"Ana: deploy Garrison Sword -> {SOLDIER}")
    game.play(f"Ben: attack Bloodclaw Succubus -> {SOLDIER}", f"Ana: defend {SOLDIER}")
    assert (game.zone("Ben", "field"), game["Garrison Sword"]["wielder"]) == ([], None)
    game.play(f"Ana: equip Garrison Sword -> {BOTH}")


def test_an_entity_falls_when_the_armor_that_held_it_up_is_eliminated():
    game = Table(ana=[SOLDIER], honor=2, cards=LOOT).play(
        f"Ana: deploy Infernal Armor -> {SOLDIER}"
    )
    game.play(f"Ana: adjust {SOLDIER} -> damage 4", "Ben: play Shatter Steel -> Infernal Armor")
    assert game.zone("Ana", "crypt") == ["Infernal Armor", SOLDIER]


def test_a_weapon_can_give_magic_damage_and_a_keyword():
    game = Table(ana=["Priest of Cthulu"], ben=[SOLDIER])
    game.play("Ana: deploy Spectral Blade -> Priest of Cthulu")
    assert game.targets("Priest of Cthulu") == {"Ben", f"Ben/{SOLDIER}"}
    game.play(f"Ana: attack Priest of Cthulu -> {SOLDIER}")
    assert game.zone("Ben", "annihilated") == [SOLDIER]


def test_an_entity_with_two_ways_to_attack_must_say_which():
    game = Table(ana=["Elite Succubus"]).play("Ana: deploy Wolfskull Axe -> Elite Succubus")
    message = game.refuses("Ana: attack Elite Succubus -> Ben", "ambiguous").message
    assert "Elite Succubus unarmed -> Ben" in message
    assert "Elite Succubus with Wolfskull Axe -> Ben" in message
    assert game.play("Ana: attack Elite Succubus unarmed -> Ben")["Ben"]["stamina"] == 18


def test_namesakes_are_told_apart_by_what_they_wield():
    game = Table(ana=[SOLDIER, SOLDIER], ben=["Elite Succubus"])
    game.play(f"Ana: deploy Garrison Sword -> {SOLDIER}#2", "Ana: end")
    game.refuses(f"Ben: attack Elite Succubus -> {SOLDIER}", "ambiguous")


def test_an_armaments_columns_give_what_its_text_does_not():
    mail = card("Mail", "armor", health="2", keywords="Airborne")
    twice = card("Cap", "helm", "Wielder gets +1 health.", health="1")
    game = Table(cards=[mail, twice], ana=[SOLDIER])
    game.play(f"Ana: deploy Mail -> {SOLDIER}", f"Ana: deploy Cap -> {SOLDIER}")
    assert (game[SOLDIER]["health"], game[SOLDIER]["airborne"]) == (6, 1)


def test_a_wielder_that_a_judge_moves_away_drops_its_armaments():
    game = Table(ana=[SOLDIER]).play(f"Ana: deploy Garrison Sword -> {SOLDIER}")
    assert game.play(f"Ana: move {SOLDIER} from field -> deck")["Garrison Sword"]["wielder"] is None
