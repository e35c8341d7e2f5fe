"""What the card language does in play, on Mythrel cards of the tests' own."""

import pytest

from games.core.events import seat_audience
from games.core.language.triggers import MAX_TRIGGERS
from games.core.storage import encode
from games.core.views import SPECTATOR, build_view
from tests.games.custom_cards import Mythrel, creature, spell

FILLER = ["Newt"] * 20


def dealt(*names, ben=FILLER, **rows):
    """Ana holds these cards, beside whatever else she drew."""
    game = Mythrel(seed="1", decks=[[*names, *FILLER], ben], **rows)
    for name in names:
        if name not in game.cards("Ana/hand"):
            game.put("Ana", name, zone="hand")
    return game


def test_damage_with_no_target_named_goes_anywhere():
    game = Mythrel(ben=["Ox"], Zap=spell("Deal 3 damage."))
    game.play("Ana: play Zap -> Ox", "Ana: play Zap -> Ben")
    assert (game.body("Ox"), game.totals("life")) == ("3/2", [35, 32])
    assert game.refused("Ana: play Zap").rule == "target"


def test_a_bare_singular_takes_a_target():
    game = Mythrel(ben=["Ox", "Newt"], Axe=spell("Destroy enemy creature."))
    assert game.play("Ana: play Axe -> Ox").cards("Ben/field") == ["Newt"]


def test_a_subject_carries_over():
    game = Mythrel(Gift=spell("Target player draws 2 cards and gains 3 life."))
    assert game.play("Ana: play Gift -> Ben").totals("life") == [35, 38]


def test_a_change_that_ends_takes_away_only_itself():
    game = Mythrel(
        ana=["Newt"],
        Rush=spell("Target creature gets +3/+0 (until end of turn)."),
        Sap=spell("Set the attack and defense of target creature to 1/4."),
        Grow=spell("Give a creature +1/+1."),
    )
    game.play("Ana: play Sap -> Newt", "Ana: play Rush -> Newt", "Ana: play Grow -> Newt")
    assert game.body("Newt") == "5/5"
    assert game.play("Ana: end").body("Newt") == "2/5"


def test_an_aura_covers_newcomers_and_ends_with_its_source():
    game = Mythrel(
        ana=["Chief"],
        ben=["Ox"],
        Chief=creature("Your other creatures have +1/+1."),
        Axe=spell("Destroy a creature."),
    )
    game.play("Ana: play Newt")
    assert (game.body("Newt"), game.body("Chief"), game.body("Ox")) == ("3/3", "2/2", "3/5")
    assert game.play("Ana: play Axe -> Chief").body("Newt") == "2/2"


def test_an_aura_comes_after_a_set_number():
    game = Mythrel(
        ana=["Chief", "Ox"],
        Chief=creature("Your Beasts have +2 Attack."),
        Sap=spell("Change a creature's Attack to 1."),
    )
    assert game.play("Ana: play Sap -> Ox").body("Ox") == "3/5"


def test_an_aura_follows_its_condition_and_its_count():
    game = Mythrel(
        ana=["Pack", "Grump"],
        Pack=creature("Has +1 Attack for each Beast you control."),
        Grump=creature("Has +3 Attack while your opponent has 30 or less life."),
        Zap=spell("Deal 5 damage to your opponent."),
    )
    assert (game.body("Pack"), game.body("Grump")) == ("2/2", "2/2")
    game.play("Ana: play Ox", "Ana: play Zap")
    assert (game.body("Pack"), game.body("Grump")) == ("3/2", "5/2")


def test_swift_from_an_aura_lasts_as_long_as_the_aura():
    game = Mythrel(
        ana=["Drum"], Drum=creature("Your Beasts have Swift."), Axe=spell("Destroy a creature.")
    )
    assert "attack Ox -> Ben" in game.play("Ana: play Ox").offered("Ana")
    assert game.play("Ana: play Axe -> Drum").refused("Ana: attack Ox -> Ben").rule == "asleep"


def test_a_ward_from_an_aura_works_once():
    game = Mythrel(
        ana=["Newt", "Newt"], ben=["Ox", "Saint"], Saint=creature("Your Beasts have Ward.")
    )
    game.play("Ana: attack Ana/Newt#1 -> Ox", "Ana: play Newt", "Ana: attack Ana/Newt#1 -> Ox")
    assert game.body("Ox") == "3/3"


def test_tokens_come_singly_named_fill_the_side_and_are_gone_when_they_die():
    game = Mythrel(
        ana=["Newt"] * 3,
        Pack=spell("Summon four 1/1 Wolves with Swift."),
        Rain=spell("Deal 1 damage to all creatures."),
    )
    assert game.play("Ana: play Pack").cards("Ana/field") == ["Newt"] * 3 + ["Wolf"] * 3
    game.play("Ana: attack Wolf -> Ben", "Ana: play Rain")
    assert (game.totals("life"), game.cards("Ana/graveyard")) == ([35, 34], ["Pack", "Rain"])


def test_two_tokens_of_one_name_keep_their_own_numbers():
    game = Mythrel(Small=spell("Summon a 1/1 Imp."), Big=spell("Summon a 4/4 Imp."))
    game.play("Ana: play Small", "Ana: play Big")
    assert (game.body("Ana/Imp#1"), game.body("Ana/Imp#2")) == ("1/1", "4/4")


def test_an_ability_resolves_whole_before_deaths_and_triggers():
    game = Mythrel(
        ben=["Egg"],
        Egg=creature("On death: Summon a 1/1 Chick.", "0/1"),
        Twice=spell("Deal 1 damage to all creatures. Deal 1 damage to all creatures."),
    )
    assert game.play("Ana: play Twice").cards("Ben/field") == ["Chick"]


def test_the_active_seats_triggers_run_first():
    game = Mythrel(
        ana=["Keg"],
        ben=["Egg"],
        Keg=creature("On death: Deal 1 damage to all creatures.", "0/1"),
        Egg=creature("On death: Summon a 1/1 Chick.", "0/1"),
        Rain=spell("Deal 1 damage to all creatures."),
    )
    assert game.play("Ana: play Rain").cards("Ben/field") == ["Chick"]
    game.put("Ana", "Keg").put("Ben", "Egg").play("Ana: end", "Ben: play Rain")
    assert game.cards("Ben/field") == []


def test_a_dead_source_remembers_its_numbers():
    game = Mythrel(
        ana=["Bomb"],
        Bomb=creature("On death: Deal damage equal to its Attack to your opponent."),
        Blow=spell("Give a creature +4 Attack, then destroy it."),
    )
    assert game.play("Ana: play Blow -> Bomb").totals("life") == [35, 29]


def test_a_card_that_comes_back_is_a_new_card():
    game = Mythrel(
        ben=["Ox"],
        Doom=spell("Choose an enemy creature. At the start of your turn, destroy it."),
        Home=spell("Return a friendly creature to your hand."),
    )
    game.play("Ana: play Doom -> Ox", "Ben: play Home -> Ox", "Ben: play Ox", "Ben: end")
    assert game.cards("Ben/field") == ["Ox"]
    assert game.play("Ana: play Doom -> Ox", "Ana: end", "Ben: play Newt", "Ben: end").cards(
        "Ben/field"
    ) == ["Newt"]


def test_a_loop_of_triggers_ends_at_the_limit():
    game = Mythrel(
        ana=["Echo"],
        Echo=creature("Whenever you gain life, gain 1 life."),
        Tea=spell("Gain 1 life."),
    )
    assert game.play("Ana: play Tea").totals("life") == [36 + MAX_TRIGGERS, 35]
    assert f"{MAX_TRIGGERS} triggers have run in a row" in game.log()
    assert game.state.paused is None


def test_an_attack_waits_for_its_triggers():
    game = Mythrel(ana=["Ram"], Ram=creature("Whenever this creature attacks, it gets +2/+0."))
    assert game.play("Ana: attack Ram -> Ben").totals("life") == [35, 31]


def test_turns_begin_and_end_with_their_triggers():
    game = Mythrel(
        ana=["Keg"],
        ben=["Spring"],
        Keg=creature("At the end of your turn, deal 2 damage to your opponent."),
        Spring=creature("At the start of your turn, gain 5 life."),
    )
    assert game.play("Ana: end").totals("life") == [35, 38]
    assert game.play("Ben: play Newt", "Ben: end").totals("life") == [35, 38]


def test_the_first_time_is_once_a_turn():
    game = Mythrel(
        ana=["Monk"],
        Monk=creature("The first time you cast a spell each turn, gain 2 life."),
        Nap=spell("Draw a card."),
    )
    assert game.play("Ana: play Nap", "Ana: play Nap").totals("life") == [37, 35]
    assert game.play("Ben: play Nap", "Ana: play Nap").totals("life") == [39, 35]


@pytest.mark.parametrize(("victim", "life"), [("Newt", 39), ("Ox", 35)])
def test_if_that_kills_it(victim, life):
    game = Mythrel(
        ben=[victim], Jab=spell("Deal 2 damage to a creature. If that kills it, gain 4 life.")
    )
    assert game.play(f"Ana: play Jab -> {victim}").totals("life")[0] == life


@pytest.mark.parametrize(("own", "life"), [("Newt", 33), ("Ox", 29)])
def test_instead_takes_the_place_of_the_first_effect(own, life):
    game = Mythrel(
        ana=[own], Hunt=spell("Deal 2 damage. If you have a Beast, deal 6 damage instead.")
    )
    assert game.play("Ana: play Hunt -> Ben").totals("life")[1] == life


def test_restoring_stops_at_full_and_gaining_does_not():
    game = Mythrel(ana=["Ox"], Mend=spell("Restore 4 health."), Tea=spell("Gain 4 life."))
    game.play("Ana: adjust Ox -> damage 2", "Ana: adjust Ana -> life 33")
    game.play("Ana: play Mend -> Ox", "Ana: play Mend -> Ana")
    assert (game.body("Ox"), game.totals("life")[0]) == ("3/5", 35)
    assert game.play("Ana: play Tea").totals("life")[0] == 39


def test_control_keeps_damage_and_goes_back():
    game = Mythrel(ben=["Ox"], Lure=spell("Gain control of an enemy creature until end of turn."))
    game.play("Ana: adjust Ox -> damage 1", "Ana: play Lure -> Ox", "Ana: attack Ox -> Ben")
    assert (game.body("Ana/Ox"), game.totals("life")) == ("3/4", [35, 32])
    assert game.play("Ana: end").body("Ben/Ox") == "3/4"


def test_a_transformed_card_goes_to_the_graveyard_as_itself():
    game = Mythrel(
        ben=["Egg"],
        Egg=creature("On death: Summon a 1/1 Chick."),
        Curse=spell("Transform a creature into a 0/1 Toad."),
        Zap=spell("Deal 1 damage."),
    )
    assert game.play("Ana: play Curse -> Egg").body("Toad") == "0/1"
    game.play("Ana: play Zap -> Toad")
    assert (game.cards("Ben/field"), game.cards("Ben/graveyard")) == ([], ["Egg"])


def test_silence_takes_text_keywords_and_changes():
    game = Mythrel(
        ana=["Newt"],
        ben=["Wall", "Ox"],
        Wall=creature("Blocker. Your other creatures have +1/+1."),
        Grow=spell("Give a creature +3/+3."),
        Hush=spell("Silence a creature."),
    )
    game.play("Ana: play Grow -> Wall", "Ana: play Hush -> Wall", "Ana: attack Newt -> Ben")
    assert (game.body("Wall"), game.body("Ox")) == ("2/2", "3/5")


def test_a_given_ability_belongs_to_the_card_that_gets_it():
    game = Mythrel(
        ben=["Newt"],
        Seed=spell('Give a creature "On death: Summon a 3/3 Oak."'),
        Zap=spell("Deal 2 damage."),
    )
    assert game.play("Ana: play Seed -> Newt", "Ana: play Zap -> Newt").cards("Ben/field") == [
        "Oak"
    ]


def test_costs_change_by_aura_by_the_cards_own_text_and_for_the_next_card():
    game = Mythrel(
        ana=["Tutor", "Ox"],
        Tutor=creature("Your spells cost 1 less."),
        Nap=spell("Draw a card.", cost="4"),
        Ready=spell("The next spell you cast this turn costs 2 less."),
        Titan=creature("Costs 3 less for each Beast you control.", cost="5"),
    )
    spent = []
    for card in ("Nap", "Ready", "Nap", "Nap", "Titan"):
        before = game.totals("mana")[0]
        spent.append(before - game.play(f"Ana: play {card}").totals("mana")[0])
    assert spent == [3, 0, 1, 3, 2]


def test_mana_is_for_the_turn_or_for_good():
    game = Mythrel(Jolt=spell("Gain 2 mana this turn only."), Root=spell("Gain an empty mana."))
    game.play("Ana: adjust Ana -> mana 1", "Ana: play Jolt", "Ana: play Root")
    assert game.totals("mana")[0] == 3
    assert game.play("Ana: end", "Ben: play Newt", "Ben: end").totals("mana")[0] == 3


def test_each_choice_is_a_move():
    game = Mythrel(ben=["Newt", "Ox", "Ox"], Chill=spell("Freeze up to two enemy creatures."))
    game.play("Ana: play Chill -> Newt")
    assert game.offered("Ana") == ["choose Ben/Ox#1", "choose Ben/Ox#2", "choose done"]
    game.play("Ana: choose Ben/Ox#2")
    frozen = [piece.values.get("frozen", 0) for piece in game.seat("Ben").zones["field"].pieces]
    assert (frozen, game.question()) == ([1, 0, 1], None)


def test_a_mode_is_chosen_by_its_number_and_nothing_else_is_done_first():
    game = Mythrel(Fork=spell("Choose One - Gain 4 life; or Deal 2 damage."))
    assert game.play("Ana: play Fork").offered("Ana") == ["choose 1", "choose 2"]
    assert game.refused("Ana: end").rule == "question"
    assert game.refused("Ana: force end").rule == "question"
    assert game.refused("Ana: choose 3").rule == "target"
    assert game.play("Ana: choose 2", "Ana: choose Ben").totals("life") == [35, 33]


def test_an_offer_that_is_left_out_is_declined():
    game = Mythrel(Deal=spell("You may discard a card. If you do, gain 5 life."))
    assert game.play("Ana: play Deal", "Ana: play Deal").totals("life")[0] == 35
    game.play("Ana: choose yes", "Ana: discard Newt")
    assert (game.totals("life")[0], game.cards("Ana/graveyard")[-1]) == (40, "Newt")


def test_a_further_cost_must_be_possible_and_is_paid_first():
    game = Mythrel(Rite=spell("As an additional cost, sacrifice a creature. Gain 6 life."))
    assert game.refused("Ana: play Rite").rule == "card-text"
    game.play("Ana: play Newt", "Ana: play Rite")
    assert (game.cards("Ana/field"), game.totals("life")[0]) == ([], 41)


def test_at_a_table_chance_is_a_question_that_takes_only_what_could_come_up():
    game = Mythrel(ana=["Ox"], ben=["Newt"], Bolt=spell("Deal 2 damage to a random enemy."))
    assert game.play("Ana: play Bolt").question() == ("Ana", "roll")
    assert game.offered("Ana") == ["roll Ben", "roll Newt"]
    assert game.refused("Ana: roll Ox").rule == "target"
    assert game.play("Ana: roll Newt", "Ana: play Bolt").totals("life") == [35, 33]


def test_split_damage_passes_by_what_it_has_killed():
    game = Mythrel(ben=["Newt"], Hail=spell("Deal 5 damage randomly split among all enemies."))
    game.play("Ana: play Hail", "Ana: roll Newt", "Ana: roll Newt")
    assert (game.cards("Ben/field"), game.totals("life")) == ([], [35, 32])


def test_at_a_table_a_hidden_card_is_shown_when_the_rules_need_it():
    game = Mythrel(
        Wyrm=creature(species="Dragon"),
        Page=creature("On summon: If you're holding a Dragon, gain +2/+2."),
    )
    assert game.play("Ana: play Page").question() == ("Ana", "show")
    assert game.refused("Ana: show Newt").rule == "target"
    assert game.play("Ana: show none").body("Page") == "2/2"
    assert game.play("Ana: play Page", "Ana: show Wyrm").body("Ana/Page#2") == "4/4"
    assert game.play("Ana: play Page").body("Ana/Page#3") == "4/4"


def test_an_answer_shows_that_the_turn_has_ended():
    text = "At the end of your turn, deal 1 damage to a random enemy."
    game = Mythrel(ana=["Keg"], ben=["Ox"], Keg=creature(text))
    assert game.play("Ana: roll Ben").totals("life") == [35, 34]
    assert game.seats_to_act() == ["Ben"]


def test_highest_needs_chance_only_for_a_tie():
    game = Mythrel(
        ben=["Newt", "Ox"], Fell=spell("Destroy the enemy creature with the highest Attack.")
    )
    assert game.play("Ana: play Fell").cards("Ben/field") == ["Newt"]


def test_the_dead_can_be_counted_and_brought_back():
    game = Mythrel(
        ana=["Ox"],
        Axe=spell("Destroy a creature."),
        Wake=spell("Summon a random friendly creature that died this game."),
    )
    assert game.play("Ana: play Axe -> Ox", "Ana: play Wake").cards("Ana/field") == ["Ox"]


def test_a_card_put_on_top_is_drawn_next():
    game = dealt("Ox", "Lift", Lift=spell("Put a creature on top of its owner's deck."))
    game.play("Ana: play Ox", "Ana: play Lift -> Ox", "Ana: end", "Ben: play Newt", "Ben: end")
    assert game.cards("Ana/hand")[-1] == "Ox"


def test_a_search_shows_nobody_else_what_the_deck_holds():
    rows = {
        "Seek": spell("Search your deck for a card and put it into your hand."),
        "Gem": creature(),
    }
    game = Mythrel(seed="2", decks=[["Seek", "Gem", "Gem", *FILLER], FILLER], **rows)
    game.play("Ana: move Seek from deck -> hand") if "Seek" not in game.cards("Ana/hand") else None
    game.play("Ana: play Seek")
    assert "choose Gem" in game.offered("Ana")
    assert game.offered("Ben") == []
    for step in (None, "Ana: choose Gem"):
        game.play(*filter(None, [step]))
        for viewer in (SPECTATOR, seat_audience(1)):
            assert "Gem" not in encode(
                build_view(game.referee.rules, game.state, viewer)
            ) + game.log(viewer)
    assert game.cards("Ana/hand")[-1] == "Gem"


def test_a_seat_is_asked_even_when_its_hidden_cards_give_no_answer():
    game = dealt("Call", Call=spell("Put a Beast from your hand into the battlerealm."))
    assert game.play("Ana: play Call").offered("Ana") == ["choose done"]


def test_limits_on_attacking_and_targeting_hold():
    game = Mythrel(
        ana=["Statue"],
        ben=["Wisp"],
        Statue=creature("Can't attack."),
        Wisp=creature("Can't be targeted by spells."),
        Zap=spell("Deal 2 damage."),
    )
    assert game.refused("Ana: attack Statue -> Ben").rule == "card-text"
    assert game.refused("Ana: play Zap -> Wisp").rule == "target"


def test_an_undo_goes_back_into_a_question():
    game = Mythrel(ben=["Newt"], Bolt=spell("Deal 2 damage to a random enemy."))
    game.play("Ana: play Bolt", "Ana: roll Newt", "Ana: undo", "Ana: roll Ben")
    assert (game.cards("Ben/field"), game.totals("life")) == (["Newt"], [35, 33])


def test_a_judges_change_under_a_question_changes_its_answers():
    game = Mythrel(ben=["Newt"], Bolt=spell("Deal 2 damage to a random enemy."))
    game.play("Ana: play Bolt", "Ana: move Newt from Ben/field -> Ben/hand")
    assert (game.question(), game.totals("life")) == (None, [35, 33])


def test_a_creature_that_grows_by_destroying_one_gains_nothing_without_it():
    glutton = creature("On summon: Destroy an enemy Beast and gain +2/+1.")
    hungry = Mythrel(ben=["Newt"], Glutton=glutton)
    hungry.play("Ana: play Glutton")
    fed = Mythrel(ben=["Ox"], Glutton=glutton)
    fed.play("Ana: play Glutton -> Ox")
    assert (hungry.body("Glutton"), fed.body("Glutton")) == ("2/2", "4/3")


def test_a_creature_has_the_counters_that_it_enters_with_before_deaths_are_checked():
    game = Mythrel(
        ben=["Gloom"],
        Gloom=creature("Enemy creatures have -1/-1."),
        Sprout=creature("This creature enters play with two +1/+1 counters on it.", "1/1"),
    )
    game.play("Ana: play Sprout")
    assert game.body("Sprout") == "2/2"
