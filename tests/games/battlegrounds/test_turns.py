import pytest

from games.battlegrounds.game import GAME
from games.core.errors import RuleSource
from games.core.game import BadSetup
from tests.games.battlegrounds.table import Table, card


def test_a_player_starts_with_20_stamina_10_gold_no_honor_and_six_cards():
    game = Table()
    assert [game["Ben"][key] for key in ("stamina", "gold", "honor")] == [20, 10, 0]
    assert len(game.zone("Ben", "hand")) == 6
    assert len(game.zone("Ana", "hand")) == 7  # The first upkeep has drawn one.


def test_there_is_no_mulligan():
    Table().refuses("Ana: mulligan", "unreadable")


def test_totals_carry_over_and_stop_at_20():
    game = Table(ben=["Gold Coffer", "Gold Coffer", "Darkstone Fortress", "Succubus Shrine"])
    game.play("Ana: end")
    assert (game["Ben"]["gold"], game["Ben"]["honor"], game["Ben"]["stamina"]) == (14, 2, 20)
    game.play(*["Ben: end", "Ana: end"] * 10)
    assert (game["Ben"]["gold"], game["Ben"]["honor"], game["Ben"]["stamina"]) == (20, 20, 20)


def test_income_comes_only_from_cards_and_a_hand_has_no_limit():
    game = Table().play(*["Ana: end", "Ben: end"] * 5)
    assert (game["Ana"]["gold"], game["Ana"]["honor"]) == (10, 0)
    assert len(game.zone("Ana", "hand")) == 12


def test_the_phases_come_in_order():
    game, seen = Table(), []
    for _ in range(5):
        seen.append((game.state.values["turn"], game.state.values["phase"]))
        game.play("Ana: next")
    assert seen == [
        (1, "upkeep"), (1, "deployment"), (1, "battle"), (1, "resolution"), (2, "upkeep"),
    ]  # fmt: skip


def test_upkeep_readies_only_the_players_own_cards():
    game = Table(ana=["Elite Succubus"]).play("Ana: attack Elite Succubus -> Ben", "Ana: end")
    assert game["Elite Succubus"]["exhausted"]
    assert not game.play("Ben: end")["Elite Succubus"]["exhausted"]


def test_the_draw_and_the_income_come_before_upkeep_is_paid():
    game = Table(ben=["Ogre Bodyguard", "Gold Coffer"])
    game.play("Ben: adjust Ben -> gold 0", "Ana: end")
    assert len(game.zone("Ben", "hand")) == 7
    game.play("Ben: pay Ogre Bodyguard", "Ben: end")
    assert (game["Ben"]["gold"], game.zone("Ben", "crypt")) == (0, [])


def test_a_card_left_unpaid_is_eliminated():
    game = Table(ben=["Roadside Sellsword", "Blightspell Vampire"])
    game.play("Ana: end", "Ben: pay Blightspell Vampire", "Ben: next")
    assert game["Ben"]["stamina"] == 19
    assert game.zone("Ben", "field") == ["Blightspell Vampire"]
    assert game.zone("Ben", "crypt") == ["Roadside Sellsword"]


def test_all_upkeep_is_paid_in_one_move_if_there_is_enough():
    game = Table(ben=["Roadside Sellsword", "Ogre Bodyguard"]).play("Ben: adjust Ben -> gold 2")
    assert "is 3 gold, and Ben has 2 gold" in game.refuses("Ben: pay all", "cost").message
    game.play("Ben: adjust Ben -> gold 3", "Ben: pay all")
    assert game["Ben"]["gold"] == 0
    game.refuses("Ben: pay Ogre Bodyguard", "upkeep")


def test_at_a_live_table_a_slip_of_the_finger_loses_no_unpaid_card():
    game = Table(ben=["Roadside Sellsword"], live=True).play("Ana: end now")
    assert "upkeep of Roadside Sellsword" in game.refuses("Ben: deploy Gold Coffer").message


@pytest.mark.parametrize(
    "name", ["Nightmare Tower", "Elite Succubus", "Gold Coffer", "Wolfskull Axe"]
)
def test_cards_are_deployed_only_in_the_deployment_phase(name):
    game = Table(ana=["Dread Tower", "Elite Succubus"]).play("Ana: attack Elite Succubus -> Ben")
    assert "only in the deployment phase" in game.refuses(f"Ana: deploy {name}", "phase").message


def test_a_card_may_say_that_it_is_deployed_at_another_time():
    game = Table(ana=["Kennel Mastiff"], ben=["Nightmare Tower"])
    game.play("Ana: attack Kennel Mastiff -> Nightmare Tower", "Ben: deploy Guardian Wraith")
    assert (game["Guardian Wraith"]["damage"], game["Nightmare Tower"]["damage"]) == (2, 0)


def test_an_entity_needs_a_fortification_and_one_permits_any_number():
    game = Table()
    game.refuses("Ana: deploy Elite Succubus", "fortification")
    game.play("Ana: deploy Nightmare Tower", *["Ana: deploy Elite Succubus"] * 3)
    assert game["Ana"]["gold"] == 4


def test_an_entity_may_attack_in_the_turn_that_it_arrives():
    game = Table(ana=["Nightmare Tower"])
    game.play("Ana: deploy Elite Succubus", "Ana: attack Elite Succubus -> Ben")
    assert game["Ben"]["stamina"] == 18


def test_cards_cost_gold_and_effects_honor():
    game = Table(honor=2).play("Ana: adjust Ana -> gold 3")
    refusal = game.refuses("Ana: deploy Lilith", "cost")
    assert (refusal.message, refusal.sample) == ("Lilith costs 4 gold, and Ana has 3 gold.", True)
    game.play("Ana: play Spoils of War", "Ana: deploy Lilith")
    assert (game["Ana"]["gold"], game["Ana"]["honor"]) == (3, 0)


def test_an_avatar_needs_no_fortification_is_no_entity_and_may_be_lost():
    game = Table(ben=["Oakheart Colossus", "Marshal Edda Voss"]).play("Ana: deploy Lilith")
    game.refuses("Ana: attack Lilith -> Oakheart Colossus", "no-attack")
    game.play("Ben: attack Oakheart Colossus -> Lilith", "Ben: attack Marshal Edda Voss -> Lilith")
    assert (game.zone("Ana", "crypt"), game.state.outcome) == (["Lilith"], None)


@pytest.mark.parametrize(("heal", "left"), [("own", 2), ("all", 0)])
def test_resolution_takes_damage_off_the_players_own_entities_or_off_all(heal, left):
    game = Table(ana=["Bloodclaw Succubus"], ben=["Kennel Mastiff"], options={"heal": heal})
    game.play(
        "Ben: adjust Kennel Mastiff -> extra_health 5", "Ana: adjust Kennel Mastiff -> damage 2"
    )
    game.play("Ana: adjust Bloodclaw Succubus -> damage 1", "Ana: end")
    assert (game["Bloodclaw Succubus"]["damage"], game["Kennel Mastiff"]["damage"]) == (0, left)


def test_fortifications_and_avatars_keep_their_damage():
    game = Table(ana=["Dread Tower", "Lilith"], options={"heal": "all"})
    game.play("Ana: adjust Dread Tower -> damage 2", "Ana: adjust Lilith -> damage 5", "Ana: end")
    assert (game["Dread Tower"]["damage"], game["Lilith"]["damage"]) == (2, 5)


def test_a_player_loses_at_no_stamina():
    game = Table(ana=["Elite Succubus"]).play("Ben: adjust Ben -> stamina 2")
    state = game.play("Ana: attack Elite Succubus -> Ben").state
    assert (state.outcome.winners, state.ending) == ((0,), "Ben has no stamina left: Ana wins.")


def test_a_player_loses_on_having_to_draw_from_an_empty_deck_and_not_before():
    game = Table(decks=[["?"] * 40, ["?"] * 7]).play("Ana: end", "Ben: end")
    assert game.state.outcome is None
    assert game.play("Ana: end").state.outcome.winners == (0,)


def test_only_a_deck_that_nobody_counted_is_declared_empty():
    assert Table().play("Ben: deckout").state.outcome.winners == (0,)
    Table(decks=[None, ["?"] * 40]).refuses("Ben: deckout", "deck-out")


def test_all_out_at_once_is_a_draw():
    doom = card("Doom", "effect", "Each player loses 20 stamina.")
    outcome = Table(cards=[doom], cleo=[]).play("Ana: play Doom").state.outcome
    assert (outcome.winners, outcome.tied) == ((), (0, 1, 2))


def test_of_three_one_who_is_out_loses_their_cards_and_their_turns():
    game = Table(ben=["Banner of the Dawn"], cleo=[]).play("Ben: concede", "Ana: end")
    assert (game.zone("Ben", "field"), game.state.values["active"]) == ([], 2)
    assert game.refuses("Ben: play Sudden Fog -> Ben", "out").source is RuleSource.RULING
    assert game.play("Ana: concede").state.outcome.winners == (2,)


def test_the_turn_of_a_player_who_goes_out_in_it_ends():
    game = Table(ana=["Elite Succubus"], cleo=[])
    game.play("Ana: attack Elite Succubus -> Ben", "Ana: concede")
    assert (game["Ben"]["stamina"], game.state.values["active"]) == (18, 1)


def test_teams_alternate_keep_their_own_totals_and_lose_when_both_are_out():
    game = Table(ana=["Elite Succubus"], cleo=[], dev=[])
    assert game.targets("Elite Succubus") == {"Ben", "Dev"}
    game.refuses("Ana: attack Elite Succubus -> Cleo", "target")
    game.play("Ana: attack Elite Succubus -> Ben", "Ana: end")
    assert [game[name]["stamina"] for name in ("Ben", "Dev")] == [18, 20]
    assert game.play("Ben: concede", "Ana: concede").state.outcome is None
    assert game.play("Dev: concede").state.outcome.winners == (0, 2)


@pytest.mark.parametrize(
    ("sides", "fine"),
    [
        ("Legion Coalition", True),
        ("Legion Legion", False),
        ("Legion Factionless", False),
        ("Coalition Factionless Legion", True),
        ("Legion Coalition Coalition", False),
        ("Legion Coalition Factionless Coalition", True),
        ("Legion Factionless Legion Factionless", True),
        ("Legion Factionless Coalition Factionless", False),
        ("Legion Legion Factionless Factionless", False),
    ],
)
def test_each_seating_needs_its_factions(sides, fine):
    teams = GAME.seating(len(sides.split()), {}).teams
    assert (GAME.sides_problem(sides.split(), teams) is None) == fine


def test_two_lists_of_one_faction_start_no_game():
    with pytest.raises(BadSetup, match="one Legion deck and one Coalition"):
        Table(decks=[["Lilith"] * 8, ["Elite Succubus"] * 8])


def test_a_list_is_factionless_only_if_every_card_of_it_is_known_to_be():
    with pytest.raises(BadSetup, match="one Legion deck and one Coalition"):
        Table(decks=[["Lilith"] * 8, ["Gold Coffer"] * 8])
    game = Table(decks=[["Lilith"] * 8, ["Gold Coffer"] * 7 + ["Unheard Of"]])
    assert game["Ben"]["stamina"] == 20


def test_a_listed_deck_catches_a_card_that_is_not_in_it():
    game = Table(decks=[["Nightmare Tower"] + ["Gold Coffer"] * 9, None])
    game.refuses("Ana: deploy Dread Tower", "deck-list")
    game.play("Ana: deploy Nightmare Tower").refuses("Ana: deploy Nightmare Tower", "deck-list")


def test_a_turns_first_line_may_name_a_card_that_the_last_attack_sent_to_the_crypt():
    game = Table(ana=["Bloodclaw Succubus"], ben=["Elite Succubus"], honor=3)
    game.play("Ana: attack Bloodclaw Succubus -> Elite Succubus")
    game.play("Ben: play Rally the Undead -> Elite Succubus")
    assert (game["Ben"]["honor"], game.zone("Ben", "field")) == (0, ["Elite Succubus"])
