from collections import Counter

import pytest

from games.core.errors import AmbiguousMove, IllegalMove, RuleSource
from games.core.language.traversal import walk
from games.core.referee import Referee
from games.mythrel.cards import KEYWORDS
from games.mythrel.game import GAME

CARDS = GAME.samples.catalog


class Table:
    """Ana's first turn at a physical table. The creatures named are awake, and mana is plenty."""

    def __init__(self, ana=(), ben=(), *, mana=10, decks=(), seed=None, **options):
        setup = GAME.set_up(["Ana", "Ben"], CARDS, options=options, decks=decks, seed=seed)
        self.referee = Referee.begin(GAME, setup, CARDS)
        if mana is not None:
            self.play("Ana: keep", "Ben: keep", f"Ana: adjust Ana -> mana {mana}")
        for seat, names in (("Ana", ana), ("Ben", ben)):
            for number, name in enumerate(names, start=1):
                self.play(f"Ana: move {name} from {seat}/deck -> {seat}/field")
                nth = names[:number].count(name)
                self.play(f"Ana: adjust {seat}/{name}#{nth} -> asleep 0")

    @property
    def state(self):
        return self.referee.state

    def play(self, *lines):
        for line in lines:
            self.referee.submit(line)
        return self

    def refuses(self, line):
        with pytest.raises(IllegalMove) as caught:
            self.referee.submit(line)
        return caught.value

    def both(self, key):
        return [seat.values[key] for seat in self.state.seats]

    def counts(self, zone):
        return [seat.zones[zone].count for seat in self.state.seats]

    def creature(self, name):
        fields = (seat.zones["field"].pieces for seat in self.state.seats)
        found = [piece for field in fields for piece in field if piece.card.name == name]
        return Counter(found[0].values) if found else None

    def body(self, name):
        values = self.creature(name)
        return values["attack"], values["defense"], values["damage"]


def decks_of(size):
    return [["Thicket Mouse"] * size] * 2


def test_the_second_player_draws_a_sixth_card_and_the_first_draws_on_turn_one():
    game = Table(mana=None)
    assert (game.both("life"), game.counts("hand")) == ([35, 35], [5, 5])
    game.play("Ben: keep", "Ana: keep")
    assert game.counts("hand") == [6, 6]
    assert game.play("Ana: end").counts("hand") == [6, 7]


def test_there_is_one_mulligan_and_the_old_hand_goes_back_first():
    game = Table(mana=None, decks=decks_of(8), seed="1").play("Ana: mulligan")
    assert (game.counts("hand"), game.counts("deck")) == ([5, 5], [3, 3])
    assert game.refuses("Ana: mulligan").rule == "mulligan"


@pytest.mark.parametrize(("option", "first"), [("1", 1), ("2", 2)])
def test_mana_refills_to_one_more_each_turn_up_to_ten(option, first):
    game, seen = Table(mana=None, first_turn_mana=option).play("Ana: keep", "Ben: keep"), []
    for _ in range(12):
        seen.append(game.both("mana")[0])
        game.play("Ana: adjust Ana -> mana 0", "Ana: end", "Ben: adjust Ben -> mana 0", "Ben: end")
    assert seen == [min(10, first + turn) for turn in range(12)]


def test_a_card_needs_its_mana():
    refusal = Table(mana=4).refuses("Ana: play Moor Giant")
    assert refusal.message == "Moor Giant costs 5 mana, and Ana has 4."
    assert Table(mana=7).play("Ana: play Moor Giant").both("mana")[0] == 2


def test_life_may_be_paid_down_to_nothing_and_the_card_still_resolves():
    game = Table().play("Ana: adjust Ana -> life 5")
    assert game.refuses("Ana: play Tithe Revenant").rule == "life-cost"
    game.play("Ana: adjust Ana -> life 6", "Ana: play Tithe Revenant")
    assert game.creature("Tithe Revenant")
    assert (game.both("mana")[0], game.state.outcome.winners) == (10, (1,))


def test_a_side_holds_six_creatures():
    game = Table(ana=["Thicket Mouse"] * 5).play("Ana: play Fen Tick")
    assert game.refuses("Ana: play Fen Tick").rule == "creature-limit"
    game.play("Ana: play Spring Water")


def test_a_creature_sleeps_until_its_next_turn_unless_swift():
    game = Table().play("Ana: play Orchard Boar", "Ana: play Ember Whelp")
    assert game.refuses("Ana: attack Orchard Boar -> Ben").rule == "asleep"
    game.play("Ana: attack Ember Whelp -> Ben", "Ana: end", "Ben: end")
    assert game.play("Ana: attack Orchard Boar -> Ben").both("life") == [35, 30]


def test_a_creature_attacks_once_a_turn_which_is_our_ruling():
    game = Table(ana=["Orchard Boar"]).play("Ana: attack Orchard Boar -> Ben")
    refusal = game.refuses("Ana: attack Orchard Boar -> Ben")
    assert (refusal.rule, refusal.source) == ("one-attack", RuleSource.RULING)


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("Ana: attack Quarry Ox -> Ana", "attack-target"),
        ("Ana: attack Quarry Ox -> Fen Tick", "attack-target"),
        ("Ana: attack Moor Giant -> Ben", "controller"),
        ("Ana: attack Toll Troll -> Ben", "not-in-play"),
        ("Ana: play Bronze Dirk -> Moor Giant", "target"),
        ("Ana: play Flick of Flame -> Ben", "target"),
        ("Ana: play Flick of Flame", "target"),
        ("Ana: play Spring Water -> Ben", "target"),
        ("Ana: play Sling Scout", "target"),
    ],
)
def test_a_move_at_the_wrong_thing_is_refused(line, rule):
    assert Table(ana=["Quarry Ox", "Fen Tick"], ben=["Moor Giant"]).refuses(line).rule == rule


def test_creatures_damage_each_other_at_once_and_damage_stays():
    game = Table(ana=["Orchard Boar"], ben=["Quarry Ox"])
    game.play("Ana: attack Orchard Boar -> Quarry Ox", "Ana: end", "Ben: end")
    assert (game.creature("Orchard Boar"), game.counts("graveyard")) == (None, [1, 0])
    assert game.body("Quarry Ox") == (3, 4, 3)


def test_a_blocker_draws_attacks_but_not_spells():
    game = Table(ana=["Ember Whelp"], ben=["Stone Warden", "Fen Tick"])
    for target in ("Ben", "Fen Tick"):
        refusal = game.refuses(f"Ana: attack Ember Whelp -> {target}")
        assert refusal.message == "Stone Warden is a Blocker, so Ember Whelp must attack it first."
    assert game.play("Ana: play Hurled Coal -> Ben").both("life") == [35, 32]


def test_ward_stops_the_first_hit_with_its_poison_and_no_other():
    game = Table(ana=["Mire Basilisk", "Thicket Mouse"], ben=["Bastion Golem"])
    golem = game.play("Ana: attack Mire Basilisk -> Bastion Golem").creature("Bastion Golem")
    assert (golem["damage"], golem["ward"], golem["poisoned"]) == (0, 0, 0)
    assert game.play("Ana: attack Thicket Mouse -> Bastion Golem").body("Bastion Golem")[2] == 1


def test_a_spell_or_a_hit_of_nothing_leaves_ward_in_place_and_an_ability_does_not():
    game = Table(ana=["Wicket Guard"], ben=["Bastion Golem"])
    game.play("Ana: attack Wicket Guard -> Bastion Golem", "Ana: play Hurled Coal -> Bastion Golem")
    assert (game.body("Bastion Golem")[2], game.creature("Bastion Golem")["ward"]) == (3, 1)
    game.play("Ana: play Cask Bomber -> Bastion Golem")
    assert (game.body("Bastion Golem")[2], game.creature("Bastion Golem")["ward"]) == (3, 0)


def test_poison_from_a_defender_bites_once_on_each_of_its_victims_turns():
    game = Table(ana=["Moor Giant"], ben=["Fen Tick"])
    game.play("Ana: attack Moor Giant -> Fen Tick", "Ana: play Tainted Well -> Moor Giant")
    damage = [game.play(f"{name}: end").body("Moor Giant")[2] for name in ["Ana", "Ben"] * 2]
    assert damage == [1, 2, 2, 3]


def test_a_frozen_creature_strikes_back_misses_one_turn_and_thaws():
    game = Table(ana=["Sleet Sprite", "Thicket Mouse"], ben=["Moor Giant"])
    game.play("Ana: attack Sleet Sprite -> Moor Giant", "Ana: attack Thicket Mouse -> Moor Giant")
    assert game.creature("Thicket Mouse") is None
    assert game.play("Ana: end").refuses("Ben: attack Moor Giant -> Ana").rule == "frozen"
    game.play("Ben: end", "Ana: end", "Ben: attack Moor Giant -> Ana")
    assert game.both("life") == [30, 35]


def test_a_creature_frozen_on_its_own_turn_misses_the_next():
    game = Table(ana=["Moor Giant"], ben=["Sleet Sprite"])
    game.play("Ana: attack Moor Giant -> Sleet Sprite", "Ana: end", "Ben: end")
    assert game.refuses("Ana: attack Moor Giant -> Ben").rule == "frozen"


def test_buffs_last_and_setting_values_clears_damage():
    game = Table(ana=["Quarry Ox"]).play("Ana: play Ranger's Kit -> Quarry Ox")
    game.play("Ana: play Flick of Flame -> Quarry Ox", "Ana: end", "Ben: end")
    assert (game.body("Quarry Ox"), game.counts("graveyard")) == ((5, 6, 2), [2, 0])
    game.play("Ana: adjust Ana -> mana 3", "Ana: play Within Reason -> Quarry Ox")
    assert game.body("Quarry Ox") == (3, 3, 0)


def test_an_ability_fires_on_arrival_and_needs_no_target_where_there_is_none():
    game = Table(ana=["Quarry Ox"]).play("Ana: play Banner Marshal", "Ana: play Sling Scout")
    assert (game.body("Quarry Ox"), game.body("Banner Marshal")) == ((4, 4, 0), (3, 3, 0))


def test_both_out_of_life_at_once_is_a_draw():
    game = Table().play("Ana: adjust Ana -> life 5", "Ana: adjust Ben -> life 2")
    outcome = game.play("Ana: play Shared Ruin").state.outcome
    assert (outcome.winners, outcome.tied) == ((), (0, 1))
    assert game.refuses("Ben: play Fen Tick").rule == "game-over"


@pytest.mark.parametrize(("option", "turns"), [("last_card", 1), ("failed_draw", 3)])
def test_a_player_whose_deck_runs_out_loses(option, turns):
    game = Table(decks=[["?"] * 20, ["?"] * 7], deck_out=option)
    for name in ["Ana", "Ben", "Ana"][:turns]:
        assert game.state.outcome is None
        game.play(f"{name}: end")
    assert game.state.outcome.winners == (0,)


def test_one_effect_that_empties_both_decks_is_a_draw():
    game = Table(decks=[["?"] * 8] * 2).play("Ana: play Open Library")
    assert game.state.outcome.tied == (0, 1)


def test_players_declare_the_end_of_a_deck_only_if_nobody_counted_it():
    assert Table().play("Ben: deckout").state.outcome.winners == (0,)
    assert Table(decks=decks_of(25)).refuses("Ben: deckout").rule == "deck-out"


def test_a_registered_list_catches_a_stranger_and_a_copy_too_many():
    game = Table(decks=[["Fen Tick", *["Thicket Mouse"] * 24]] * 2).play("Ana: play Fen Tick")
    assert "not in Ana's deck list" in game.refuses("Ana: play Kiln Imp").message
    assert "one Fen Tick too many" in game.refuses("Ana: play Fen Tick").message


def test_namesakes_are_told_apart_only_where_they_differ():
    game = Table(ana=["Fen Tick", "Sleet Sprite"], ben=["Quarry Ox", "Quarry Ox"])
    game.play("Ana: attack Fen Tick -> Quarry Ox")
    with pytest.raises(AmbiguousMove, match="Ben/Quarry Ox#2"):
        game.play("Ana: attack Sleet Sprite -> Quarry Ox")
    game.play("Ana: attack Sleet Sprite -> Ben/Quarry Ox#2")
    oxen = game.state.seats[1].zones["field"].pieces
    assert [bool(ox.values.get("frozen")) for ox in oxen] == [False, True]


def test_the_sample_set_uses_every_keyword_and_shows_the_language_off():
    cards = CARDS.all()
    assert len(cards) >= 80
    assert {keyword for card in cards for keyword in card.keywords} == set(KEYWORDS)
    used = {type(part).__name__ for card in cards for part in walk(card.abilities)}
    assert used >= {"Aura", "ChooseMode", "CostRule", "Create", "If", "Silence", "Transform"}
    assert [card.name for card in cards if card.manual] == ["Crossroads Trickster"]
