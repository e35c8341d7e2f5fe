import pytest

from games.core.errors import RuleSource
from tests.games.battlegrounds.table import Table, card

ORDINARY, AIRBORNE, STEALTH = "Elite Succubus", "Obsidian-Wing Succubus", "Dreamstealer Succubus"
ENTITY, FLIER = "Levy Spearman", "Gryphon Outrider"
FORT, SKY_FORT, AVATAR = "Border Watchtower", "Cloud Bastion", "Old King Berrin"


@pytest.mark.parametrize(
    ("attacker", "field", "legal"),
    [
        (ORDINARY, [ENTITY, FLIER, FORT, AVATAR], [ENTITY, FLIER]),
        (ORDINARY, [FORT, SKY_FORT, AVATAR], [FORT, SKY_FORT]),
        (ORDINARY, [AVATAR, "Gold Coffer"], ["Ben", AVATAR]),
        (AIRBORNE, [ENTITY, FORT, AVATAR], [ENTITY, "Ben", AVATAR]),
        (AIRBORNE, [FORT], [FORT, "Ben"]),
        (AIRBORNE, [ENTITY, FORT, SKY_FORT], [ENTITY, SKY_FORT]),
        (AIRBORNE, [ENTITY, FLIER, SKY_FORT], [ENTITY, FLIER]),
        (STEALTH, [ENTITY, FLIER, FORT, AVATAR], [ENTITY, FLIER, "Ben"]),
        (STEALTH, [SKY_FORT, AVATAR], [SKY_FORT, "Ben"]),
        (STEALTH, [AVATAR], ["Ben", AVATAR]),
    ],
)
def test_the_ladder_of_legal_targets(attacker, field, legal):
    game = Table(ana=[attacker], ben=field)
    assert {target.removeprefix("Ben/") for target in game.targets(attacker)} == set(legal)
    for target in {*field, "Ben"} - {*legal, "Gold Coffer"}:
        game.refuses(f"Ana: attack {attacker} -> {target}", "ladder")


@pytest.mark.parametrize(
    ("attacker", "field", "target", "why", "source"),
    [
        (ORDINARY, [ENTITY], "Ben", f"while Ben has entities: {ENTITY}.", RuleSource.PUBLISHER),
        (ORDINARY, [FORT], "Ben", f"while Ben has fortifications: {FORT}.", RuleSource.PUBLISHER),
        (AIRBORNE, [SKY_FORT], "Ben", f"cannot fly past {SKY_FORT} to Ben", RuleSource.PUBLISHER),
        (
            AIRBORNE,
            [ENTITY, FORT],
            FORT,
            f"ordinary attack would, after {ENTITY}",
            RuleSource.RULING,
        ),
        (STEALTH, [ENTITY, FORT], FORT, f"only after {ENTITY}", RuleSource.RULING),
    ],
)
def test_a_refusal_names_what_stands_in_the_way(attacker, field, target, why, source):
    refusal = Table(ana=[attacker], ben=field).refuses(f"Ana: attack {attacker} -> {target}")
    assert why in refusal.message
    assert refusal.source is source


def test_target_opponent_or_entity_works_down_the_ladder():
    """The rulebook's first example: entities, then fortifications, then the opponent."""
    game = Table(ana=["Bloodclaw Succubus"] * 3, ben=[ENTITY, FORT])
    game.refuses("Ana: attack Bloodclaw Succubus -> Ben", "ladder")
    game.play(f"Ana: attack Bloodclaw Succubus -> {ENTITY}")
    game.refuses("Ana: attack Bloodclaw Succubus -> Ben", "ladder")
    game.play(f"Ana: attack Bloodclaw Succubus -> {FORT}", "Ana: attack Bloodclaw Succubus -> Ben")
    assert (game["Ben"]["stamina"], game.zone("Ben", "crypt")) == (17, [ENTITY, FORT])


def test_each_opponent_has_a_ladder_of_their_own():
    game = Table(ana=[ORDINARY], ben=[ENTITY, FORT], cleo=["Gold Coffer"])
    assert game.targets(ORDINARY) == {f"Ben/{ENTITY}", "Cleo"}


@pytest.mark.parametrize("whom", ["a legal target", "target opponent"])
def test_anything_else_that_damages_goes_by_the_ordinary_ladder(whom):
    bolt = card("Bolt", "effect", f"Inflict 1 damage upon {whom}.")
    Table(cards=[bolt], ben=[FORT]).refuses("Ana: play Bolt -> Ben", "ladder")
    game = Table(cards=[bolt], ben=[AVATAR]).play(f"Ana: play Bolt -> {AVATAR}")
    assert game[AVATAR]["damage"] == 1


def test_an_airborne_attack_on_the_player_goes_to_the_entity_that_gained_airborne():
    """The rulebook's first change of target in mid-battle."""
    game = Table(ana=[AIRBORNE], ben=["Kennel Mastiff", ENTITY, "Skyhook Charm"], honor=1)
    game.play(f"Ana: attack {AIRBORNE} -> Ben", f"Ben: respond Skyhook Charm -> {ENTITY}")
    assert (game["Ben"]["stamina"], game.zone("Ben", "crypt")) == (20, [ENTITY])


def test_the_entity_that_an_attack_is_turned_to_may_defend():
    game = Table(ana=[AIRBORNE], ben=["Oakheart Colossus", "Wind Caller"], honor=1)
    game.play(f"Ana: attack {AIRBORNE} -> Ben", "Ben: use Wind Caller -> Oakheart Colossus")
    game.play("Ben: defend Oakheart Colossus")
    assert (game.zone("Ana", "crypt"), game["Oakheart Colossus"]["damage"]) == ([AIRBORNE], 3)


def test_an_attacker_that_gains_stealth_takes_away_the_defence():
    """The rulebook's second: the defender could have defended, and defeated the attacker."""
    field = {"ana": [ORDINARY, "Smoke Flask"], "ben": [FLIER]}
    game = Table(**field).play(f"Ana: attack {ORDINARY} -> {FLIER}", f"Ben: defend {FLIER}")
    assert game.zone("Ana", "crypt") == [ORDINARY]

    game = Table(**field)
    game.play(f"Ana: attack {ORDINARY} -> {FLIER}", f"Ana: respond Smoke Flask -> {ORDINARY}")
    game.refuses(f"Ben: defend {FLIER}", "stealth")
    assert (game[ORDINARY]["damage"], game[FLIER]["damage"]) == (0, 2)


def test_among_several_new_targets_the_attacker_picks():
    game = Table(ana=[AIRBORNE], ben=[ENTITY, "Wind Caller", FORT, "Weighted Net"], honor=1)
    game.play(f"Ana: attack {AIRBORNE} -> Ben", f"Ben: respond Weighted Net -> {AIRBORNE}")
    assert "Ana must choose a new target" in game.refuses("Ana: end", "question").message
    game.refuses(f"Ana: choose {FORT}", "ladder")
    game.refuses("Ben: choose Wind Caller", "question")
    game.play("Ana: choose Wind Caller")
    assert (game["Ben"]["stamina"], game.zone("Ben", "crypt")) == (20, ["Wind Caller"])


def test_an_attack_whose_target_has_left_does_nothing():
    game = Table(ana=[ORDINARY], ben=[ENTITY, FLIER], honor=1)
    game.play(f"Ana: attack {ORDINARY} -> {ENTITY}", f"Ben: play Strategic Retreat -> {ENTITY}")
    assert (game[FLIER]["damage"], game["Ben"]["stamina"]) == (0, 20)
    assert game[ORDINARY]["exhausted"]


def test_an_attack_whose_attacker_has_left_does_nothing():
    game = Table(ana=[ORDINARY], honor=2)
    game.play(f"Ana: attack {ORDINARY} -> Ben", f"Ben: play Hail of Arrows -> {ORDINARY}")
    assert (game.zone("Ana", "crypt"), game["Ben"]["stamina"]) == ([ORDINARY], 20)


def test_a_judge_can_force_an_attack_past_the_ladder():
    game = Table(ana=[ORDINARY], ben=[ENTITY]).play(f"Ana: force attack {ORDINARY} -> Ben")
    assert (game["Ben"]["stamina"], game[ENTITY]["damage"]) == (18, 0)
