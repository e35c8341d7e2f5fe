"""What the card language does in play, on Battlegrounds cards of the tests' own."""

from games.core.events import seat_audience
from games.core.views import build_view
from tests.games.custom_cards import Battlegrounds, effect, entity, item


def dealt(*names, **rows):
    """Ana holds these cards. Her deck is otherwise of five kinds."""
    rows |= {f"Gem {letter}": item("") for letter in "ABCDE"}
    rows["Red"], rows["Blue"] = item("", faction="Legion"), item("", faction="Coalition")
    gems = [f"Gem {letter}" for letter in "ABCDE"] * 4
    decks = [[*names, "Red", *["Fort"] * 9, *gems], ["Blue", *["Fort"] * 9, *gems]]
    game = Battlegrounds(seed="1", decks=decks, **rows)
    return game.put("Ana", *(n for n in names if n not in game.cards("Ana/hand")), zone="hand")


def test_dying_is_by_any_way_and_a_defeat_only_by_damage():
    game = Battlegrounds(
        ben=["Monk", "Guard"],
        Monk=entity("When Monk dies, you gain 3 gold."),
        Guard=entity("When this entity is defeated, you gain 5 gold."),
        Doom=effect("Destroy all entities."),
    )
    assert game.play("Ana: play Doom").settle().totals("gold") == [10, 13]


def test_triggers_wait_until_the_ability_is_over():
    game = Battlegrounds(
        ben=["Egg"],
        Egg=entity("When Egg dies, create a 1/1 Chick entity token."),
        Doom=effect("Destroy all entities. Doom deals 1 damage to each entity."),
    )
    assert game.play("Ana: play Doom").settle().cards("Ben/field") == ["Fort", "Chick"]


def test_every_target_is_chosen_before_anyone_responds_and_judged_again_after():
    game = Battlegrounds(
        ana=["Ox"],
        ben=["Newt", "Newt"],
        Duel=effect("Target entity you control fights target entity you don't control."),
        Home=effect("Return target entity to its owner's hand."),
    )
    assert game.play("Ana: play Duel -> Ox").question() == ("Ana", "choose")
    assert game.play("Ana: choose Ben/Newt#1").seats_to_act() == ["Ben"]
    game.play("Ben: respond Home -> Ben/Newt#1").settle()
    assert (game.body("Ox"), game.body("Newt")) == ("3/5", "2/2")
    assert game.play("Ana: play Duel -> Ox").settle().body("Ox") == "3/3"


def test_a_mode_is_chosen_before_anyone_responds():
    game = Battlegrounds(
        Fork=effect("Choose one —\n• You gain 2 gold.\n• Target player loses 3 stamina.")
    )
    game.play("Ana: play Fork", "Ana: choose 2", "Ana: choose Ben")
    assert (game.seats_to_act(), game.totals("stamina")) == (["Ben"], [20, 20])
    assert game.settle().totals("stamina") == [20, 17]


def test_a_sacrifice_is_paid_before_the_ability_can_be_answered():
    game = Battlegrounds(
        ana=["Ghoul", "Ox"],
        Ghoul=entity("Sacrifice another entity: Ghoul gets +2/+2 until end of turn."),
    )
    assert game.play("Ana: use Ghoul").cards("Ana/crypt") == ["Ox"]
    assert game.settle().body("Ghoul") == "4/4"
    assert game.refused("Ana: use Ghoul").rule == "card-text"


def test_a_sacrificed_card_still_deals_its_damage():
    game = Battlegrounds(
        ana=["Keg"], ben=["Ox"], Keg=item("Sacrifice Keg: It deals 2 damage to any target.")
    )
    assert game.play("Ana: use Keg -> Ox").settle().body("Ox") == "3/3"


def test_counters_stay_and_can_pay_a_cost():
    game = Battlegrounds(
        ana=["Ox"],
        Jar=item(
            "Jar enters the battleground with two oil counters on it.\n"
            "Remove an oil counter from Jar: Put a +1/+1 counter on target entity."
        ),
    )
    game.play("Ana: deploy Jar", "Ana: use Jar -> Ox").settle().play("Ana: use Jar -> Ox").settle()
    assert game.refused("Ana: use Jar -> Ox").rule == "card-text"
    assert game.play("Ben: deploy Newt").body("Ox") == "5/7"


def test_an_entity_that_does_not_ready_misses_one_upkeep():
    text = "Exhaust target entity. It doesn't ready during its controller's next upkeep."
    game = Battlegrounds(ben=["Ox"], Chill=effect(text))
    game.play("Ana: play Chill -> Ox", "Ben: deploy Newt")
    assert game.piece("Ox").values["exhausted"] == 1
    assert game.play("Ana: deploy Fort", "Ben: deploy Newt").piece("Ox").values["exhausted"] == 0


def test_an_entity_that_must_attack_keeps_the_battle_from_ending():
    game = Battlegrounds(ana=["Boar"], Boar=entity("Boar attacks each combat if able."))
    assert "Boar must attack" in game.refused("Ana: end").message
    assert game.play("Ana: attack Boar -> Ben/Fort", "Ben: deploy Newt").seats_to_act() == ["Ben"]


def test_combat_damage_is_prevented_and_other_damage_is_not():
    game = Battlegrounds(
        ana=["Ox"],
        ben=["Newt"],
        Mist=effect("Prevent all combat damage that would be dealt this turn."),
        Zap=effect("Zap deals 1 damage to target entity."),
    )
    game.play("Ana: attack Ox -> Newt", "Ben: respond Mist", "Ben: defend Newt").settle()
    assert (game.body("Ox"), game.body("Newt")) == ("3/5", "2/2")
    assert game.play("Ana: play Zap -> Newt").body("Newt") == "2/1"


def test_an_aura_on_attackers_holds_while_the_attack_waits():
    game = Battlegrounds(
        ana=["Newt", "Horn"], ben=["Ox"], Horn=item("Attacking entities you control get +2/+0.")
    )
    game.play("Ana: attack Newt -> Ox").settle()
    assert (game.body("Ox"), game.body("Newt")) == ("3/1", "2/2")


def test_an_armaments_text_follows_its_wielder():
    game = Battlegrounds(
        ana=["Newt", "Ox"], Cape={"type": "armament", "text": "Equipped entity gets +1/+2."}
    )
    assert game.play("Ana: deploy Cape -> Newt").body("Newt") == "3/4"
    game.play("Ben: deploy Fort", "Ana: equip Cape -> Ox")
    assert (game.body("Newt"), game.body("Ox")) == ("2/2", "4/7")


def test_what_a_card_took_away_comes_back_when_it_leaves():
    game = Battlegrounds(
        ben=["Ox"],
        Cage=item(
            "When Cage enters the battleground, annihilate target entity.\n"
            "When Cage leaves the battleground, return the annihilated card to the battleground "
            "under its owner's control."
        ),
        Rust=effect("Destroy target item."),
    )
    assert game.play("Ana: deploy Cage").cards("Ben/annihilated") == ["Ox"]
    assert game.play("Ana: play Rust -> Cage").settle().cards("Ben/field") == ["Fort", "Ox"]


def test_an_effect_can_be_taken_from_the_crypt():
    game = Battlegrounds(
        Tip=effect("You gain 1 gold."),
        Dig=effect("Return target card from your crypt to your hand."),
    )
    game.play("Ana: play Tip").settle().play("Ana: play Dig -> Tip").settle()
    assert (game.cards("Ana/hand"), game.cards("Ana/crypt")) == (["Tip"], ["Dig"])


def test_unless_lets_the_other_player_choose():
    game = Battlegrounds(
        ben=["Ox"], Toll=effect("Target opponent loses 4 stamina unless they sacrifice an entity.")
    )
    assert game.play("Ana: play Toll -> Ben").settle().totals("stamina") == [20, 16]
    game.play("Ana: play Toll -> Ben", "Ben: choose yes")
    assert (game.totals("stamina"), game.cards("Ben/crypt")) == ([20, 16], ["Ox"])


def test_each_player_chooses_their_own_sacrifice_and_all_go_together():
    game = Battlegrounds(
        ana=["Newt", "Ox"], ben=["Newt", "Ox"], Cull=effect("Each player sacrifices an entity.")
    )
    game.play("Ana: play Cull", "Ana: choose Ana/Ox")
    assert (game.question(), game.cards("Ana/field")) == (("Ben", "choose"), ["Fort", "Newt", "Ox"])
    game.play("Ben: choose Ben/Newt")
    assert (game.cards("Ana/field"), game.cards("Ben/field")) == (["Fort", "Newt"], ["Fort", "Ox"])


def test_at_a_table_milled_cards_are_shown_and_a_scry_needs_no_entry():
    game = Battlegrounds(
        Peek=effect("Scry 2."),
        Mill=effect("Target player puts the top two cards of their deck into their crypt."),
    )
    assert game.play("Ana: play Peek").settle().question() is None
    game.play("Ana: play Mill -> Ben", "Ben: show Ox", "Ben: show Newt")
    assert game.cards("Ben/crypt") == ["Ox", "Newt"]


def test_a_scry_orders_the_deck_and_only_its_player_knows_how():
    game = dealt("Peek", "Pull", Peek=effect("Scry 3."), Pull=effect("Draw a card."))
    game.play("Ana: play Peek", "Ben: pass", "Ana: pass")
    seen = game.cards("Ana/deck")
    game.play(f"Ana: choose {seen[0]}", "Ana: choose done", f"Ana: choose {seen[2]}")
    assert game.cards("Ana/deck") == [seen[2], seen[1], seen[0]]
    theirs = build_view(game.referee.rules, game.state, seat_audience(1)).seats[0].zones["deck"]
    assert [piece.card for piece in theirs.pieces] == [None] * 3
    for _ in range(2):
        game.play("Ana: move ? from deck -> hand")
    assert (game.cards("Ana/hand")[-2:], game.cards("Ana/deck")) == ([seen[2], seen[1]], [seen[0]])


def test_a_revealed_hand_is_chosen_from_by_the_other_player():
    text = "Target opponent reveals their hand. You choose a card from it. They discard that card."
    game = dealt("Pry", Pry=effect(text))
    held = game.play("Ana: play Pry -> Ben", "Ben: pass", "Ana: pass").cards("Ben/hand")
    assert game.offered("Ana") == [f"choose {name}" for name in sorted(set(held))]
    assert game.play(f"Ana: choose {held[0]}").cards("Ben/crypt") == held[:1]


def test_a_player_who_cannot_lose_loses_when_the_card_leaves():
    game = Battlegrounds(
        ben=["Saint"],
        Saint=entity("You can't lose the game."),
        Doom=effect("Destroy all entities."),
    )
    assert game.play("Ana: adjust Ben -> stamina 0").state.outcome is None
    assert game.play("Ana: play Doom").settle().winners() == ["Ana"]
