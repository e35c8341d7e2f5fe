import pytest

from tests.games.battlegrounds.table import Table, card

ELITE, GRYPHON, PHOENIX = "Elite Succubus", "Gryphon Outrider", "Sunfire Phoenix"


def striker(kind):
    text = f"This entity inflicts 5 {kind} damage upon a legal target."
    return card("Striker", "entity", text, health="9")


def test_attacking_exhausts():
    game = Table(ana=["Kennel Mastiff"]).play("Ana: attack Kennel Mastiff -> Ben")
    game.refuses("Ana: attack Kennel Mastiff -> Ben", "exhausted")


def test_an_entity_that_is_readied_attacks_again():
    game = Table(ana=["Kennel Mastiff", "Old King Berrin"], honor=2)
    game.play("Ana: attack Kennel Mastiff -> Ben", "Ana: use Old King Berrin -> Kennel Mastiff")
    assert game.play("Ana: attack Kennel Mastiff -> Ben")["Ben"]["stamina"] == 16


def test_each_attack_resolves_before_the_next():
    game = Table(ana=[ELITE, ELITE]).play(f"Ana: attack {ELITE} -> Ben")
    with pytest.raises(Exception, match="must resolve first"):
        game.referee.submit(f"Ana: attack {ELITE} -> Ben", imply=False)
    game.play(f"Ana: attack {ELITE} -> Ben")
    assert game.referee.state.seats[1].values["stamina"] == 18


def test_a_defender_pays_its_printed_cost_and_both_deal_damage_at_once():
    game = Table(ana=["Velira, The Bloodthirsty"], ben=["Bridge Warden"], honor=1)
    game.play("Ana: adjust Velira, The Bloodthirsty -> damage 2")
    game.play("Ana: attack Velira, The Bloodthirsty -> Bridge Warden", "Ben: defend Bridge Warden")
    assert (game.zone("Ana", "field"), game.zone("Ben", "field")) == ([], [])
    assert game["Ben"]["honor"] == 0


def test_an_entity_defends_only_if_its_player_says_so():
    game = Table(ana=[ELITE], ben=[GRYPHON]).play(f"Ana: attack {ELITE} -> {GRYPHON}", "Ana: end")
    assert game.zone("Ana", "field") == [ELITE]


def test_a_defence_that_cannot_be_paid_for_is_refused():
    game = Table(ana=[ELITE], ben=["Bridge Warden"]).play(f"Ana: attack {ELITE} -> Bridge Warden")
    game.refuses("Ben: defend Bridge Warden", "cost")


def test_only_the_entity_that_is_attacked_defends():
    game = Table(ana=[ELITE], ben=[GRYPHON, "Kennel Mastiff"])
    game.play(f"Ana: attack {ELITE} -> {GRYPHON}").refuses("Ben: defend Kennel Mastiff", "defender")


def test_defending_exhausts_only_if_the_ability_says_so_and_a_free_one_works_once_a_turn():
    game = Table(ana=["Kennel Mastiff"], ben=[ELITE])
    game.play(f"Ana: attack Kennel Mastiff -> {ELITE}", f"Ben: defend {ELITE}")
    assert game[ELITE]["exhausted"]

    game = Table(ana=[ELITE, ELITE], ben=["Oakheart Colossus"])
    game.play(f"Ana: attack {ELITE} -> Oakheart Colossus", "Ben: defend Oakheart Colossus")
    assert not game["Oakheart Colossus"].get("exhausted")
    game.play(f"Ana: attack {ELITE} -> Oakheart Colossus")
    game.refuses("Ben: defend Oakheart Colossus", "once-a-turn")


def test_an_exhausted_entity_is_attacked_and_cannot_defend():
    game = Table(ana=["Velira, The Bloodthirsty"], ben=["Kennel Mastiff"])
    game.play("Ana: attack Velira, The Bloodthirsty -> Ben")
    game.play("Ben: attack Kennel Mastiff -> Velira, The Bloodthirsty")
    game.refuses("Ana: defend Velira, The Bloodthirsty", "exhausted")
    assert game["Velira, The Bloodthirsty"]["damage"] == 2


def test_an_exhausted_entity_activates_nothing_even_at_no_cost_of_exhausting():
    game = Table(ana=["Grove Tender"]).play("Ana: use Grove Tender")
    assert game["Ana"]["nature"] == 2
    game.refuses("Ana: use Grove Tender ability 2 -> Grove Tender", "exhausted")


def test_an_entity_attacked_with_stealth_cannot_defend():
    game = Table(ana=["Dreamstealer Succubus"], ben=[GRYPHON])
    game.play(f"Ana: attack Dreamstealer Succubus -> {GRYPHON}")
    game.refuses(f"Ben: defend {GRYPHON}", "stealth")


def test_an_entity_with_no_weapon_and_no_attack_neither_attacks_nor_defends():
    game = Table(ana=["Barrow Sentry", ELITE], ben=["Levy Spearman"])
    game.refuses("Ana: attack Barrow Sentry -> Levy Spearman", "no-attack")
    game.play(f"Ana: attack {ELITE} -> Levy Spearman")
    game.refuses("Ben: defend Levy Spearman", "no-attack")


def test_reviving_takes_the_place_of_a_defeat():
    game = Table(ana=["Ossuary Hound"], ben=[PHOENIX], honor=2)
    game.play(f"Ana: attack Ossuary Hound -> {PHOENIX}", f"Ben: revive {PHOENIX}")
    assert (game[PHOENIX]["damage"], game["Ben"]["honor"], game.zone("Ben", "crypt")) == (0, 0, [])


def test_an_entity_that_is_not_revived_goes_to_the_crypt():
    game = Table(ana=[ELITE], ben=[PHOENIX], honor=2).play(f"Ana: attack {ELITE} -> {PHOENIX}")
    assert (game.zone("Ben", "crypt"), game["Ben"]["honor"]) == ([PHOENIX], 2)


def test_an_exhausted_entity_is_not_revived():
    game = Table(ana=[PHOENIX], ben=[ELITE], honor=5)
    game.play("Ben: adjust Elite Succubus -> extra_health 5", f"Ana: attack {PHOENIX} -> {ELITE}")
    game.play(f"Ben: defend {ELITE}").refuses(f"Ana: revive {PHOENIX}", "revive")


def test_one_entity_may_revive_another():
    game = Table(ana=[ELITE], ben=["Greenwood Archer", "Field Surgeon"], honor=2)
    game.play(f"Ana: attack {ELITE} -> Greenwood Archer", "Ben: revive Greenwood Archer")
    assert game.log[-1] == "Greenwood Archer is revived."
    assert game["Field Surgeon"]["exhausted"]


def test_an_effect_that_revives_is_played_ahead_of_the_defeat():
    mercy = card("Mercy", "effect", "Revive target entity.")
    game = Table(cards=[mercy], ana=[ELITE, ELITE], ben=["Wind Caller"])
    game.play(f"Ana: attack {ELITE} -> Wind Caller", "Ben: respond Mercy -> Wind Caller")
    assert game["Wind Caller"]["damage"] == 0
    assert game.play(f"Ana: attack {ELITE} -> Wind Caller").zone("Ben", "field") == []


@pytest.mark.parametrize(
    ("kind", "zone"),
    [("", "crypt"), ("nature", "crypt")]
    + [(k, "annihilated") for k in ("lightning", "fire", "chaos")],
)
def test_lightning_fire_and_chaos_annihilate_and_nature_does_not(kind, zone):
    game = Table(cards=[striker(kind)], ana=["Striker"], ben=[GRYPHON])
    assert game.play(f"Ana: attack Striker -> {GRYPHON}").zone("Ben", zone) == [GRYPHON]


def test_magic_damage_annihilates_even_if_another_blow_is_the_last():
    game = Table(cards=[striker("fire")], ana=["Striker", ELITE], ben=["Oakheart Colossus"])
    game.play(
        "Ana: attack Striker -> Oakheart Colossus", f"Ana: attack {ELITE} -> Oakheart Colossus"
    )
    assert game.zone("Ben", "annihilated") == ["Oakheart Colossus"]


def test_only_an_entity_defeated_in_battle_is_annihilated():
    flame = card("Flame", "effect", "Inflict 5 fire damage upon a legal target.")
    game = Table(cards=[flame, striker("fire")], ana=["Striker"], ben=[GRYPHON, "Market Garrison"])
    game.play(f"Ana: play Flame -> {GRYPHON}", "Ana: attack Striker -> Market Garrison")
    assert game.zone("Ben", "crypt") == [GRYPHON, "Market Garrison"]


def test_an_annihilated_entity_can_never_be_revived():
    game = Table(cards=[striker("chaos")], ana=["Striker"], ben=["Barrow Sentry"], honor=9)
    game.play("Ana: attack Striker -> Barrow Sentry")
    game.refuses("Ben: revive Barrow Sentry", "annihilated")
    game.play("Ana: end").refuses("Ben: play Rally the Undead -> Barrow Sentry", "annihilated")


def test_a_spell_that_deals_damage_is_an_attack_for_the_battle_phase_only():
    game = Table(ana=["Hearth Adept"]).play("Ana: adjust Ana -> fire 2")
    game.refuses("Ana: use Hearth Adept -> Ben", "no-ability")
    with pytest.raises(Exception, match="only in the battle phase"):
        game.referee.submit("Ana: attack Hearth Adept -> Ben", imply=False)
    game.play("Ana: attack Hearth Adept -> Ben")
    assert (game["Ben"]["stamina"], game["Ana"]["fire"]) == (17, 1)


def test_any_other_spell_works_at_any_time():
    game = Table(ben=["Wind Caller"], honor=1).play("Ben: use Wind Caller -> Wind Caller")
    assert (game.state.values["active"], game.state.values["phase"]) == (0, "upkeep")
    assert game["Wind Caller"]["airborne"]


def test_without_a_mage_no_magic_is_added_and_no_magic_entity_deployed():
    game = Table(ana=["Mage's Codex", "Nightmare Tower"])
    game.refuses("Ana: use Mage's Codex", "mage")
    game.play("Ana: adjust Ana -> chaos 1").refuses("Ana: deploy Cinder Fiend", "mage")
    game.play("Ana: deploy Priest of Cthulu", "Ana: use Mage's Codex", "Ana: deploy Cinder Fiend")
    assert [game["Ana"][key] for key in ("chaos", "magic", "gold")] == [0, 0, 7]


def test_without_a_mage_a_trigger_adds_no_magic_either():
    well = card("Well", "item", "During your upkeep, add 1 fire and 1 gold.")
    game = Table(cards=[well], ben=["Well"]).play("Ana: end")
    assert (game["Ben"]["fire"], game["Ben"]["gold"]) == (0, 11)


def test_one_kind_of_magic_does_not_pay_for_another():
    game = Table(ana=["Hearth Adept"]).play("Ana: adjust Ana -> chaos 3")
    refusal = game.refuses("Ana: attack Hearth Adept -> Ben", "cost")
    assert refusal.message == "Hearth Adept costs 1 fire, and Ana has 3 chaos."


def test_magic_of_any_kind_is_spent_last():
    game = Table(ana=["Hedge Conjurer", "Mage's Codex"]).play("Ana: adjust Ana -> nature 1")
    game.play("Ana: use Mage's Codex", "Ana: attack Hedge Conjurer -> Ben")
    assert (game["Ana"]["nature"], game["Ana"]["magic"]) == (0, 1)


def test_the_cache_lasts_through_the_phases_and_drains_in_resolution():
    game = Table(ana=["Priest of Cthulu"]).play("Ana: use Priest of Cthulu", *["Ana: next"] * 2)
    assert game["Ana"]["chaos"] == 1
    assert game.play("Ana: end")["Ana"]["chaos"] == 0


def test_a_mage_adds_magic_in_response_and_defends_with_it():
    game = Table(ana=[GRYPHON], ben=["Succubus Ritualist", "Mage's Codex"])
    game.play(f"Ana: attack {GRYPHON} -> Succubus Ritualist", "Ben: respond Mage's Codex")
    assert game.play("Ben: defend Succubus Ritualist").zone("Ana", "annihilated") == [GRYPHON]
