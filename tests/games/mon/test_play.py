from collections import Counter
from itertools import islice
from random import Random

import pytest

from games.core import storage
from games.core.errors import UnreadableMove
from games.core.events import CardDrawn, seat_audience
from games.core.game import BadSetup
from games.core.referee import Referee
from games.core.simulation import random_move, random_setups
from games.core.views import build_view, unseen_cards
from games.mon.cards import PLAYING_CARDS
from games.mon.game import GAME
from tests.games.scripted_game import ScriptedGame, judge_example


def character(name, value=5, die=3, **cells):
    values = dict.fromkeys(("sword", "shield", "candle", "humour"), str(value))
    return GAME.schema.read({"name": name, **values, "die": str(die), **cells})


#: A1 to A5 and B1 to B5 are alike, so the dice decide: H is a 6, L a 1 and M a 3.
CARDS = [
    *(character(f"{army}{n}") for army in "AB" for n in range(1, 6)),
    *(
        character(f"{d}{n}", die=die)
        for d, die in (("H", 6), ("L", 1), ("M", 3))
        for n in range(1, 13)
    ),
    character("Edge", sword="8", shield="1", candle="2", humour="7"),
    character("Shade", shade="dark", silhouette="wraith"),
    character("Ghost", silhouette="wraith"),
]


def table(**options):
    return ScriptedGame("mon", cards=CARDS, **options)


def battle(game, attacker, cards, kind="sword"):
    """`cards` is the two characters, the attacker's first, and then their dice."""
    defender = "Ben" if attacker == "Ana" else "Ana"
    attacking, defending, *dice = cards.split()
    game.play(f"{attacker}: attack {kind} {attacking}", f"{defender}: defend {defending}")
    return game.play(*(f"{n}: roll {d}" for n, d in zip((attacker, defender), dice, strict=False)))


def tie(game, *numbers):
    for n in numbers:
        attacker = game.seats_to_act()[0]
        pair = f"A{n} B{n}" if attacker == "Ana" else f"B{n} A{n}"
        battle(game, attacker, f"{pair} M{2 * n} M{2 * n + 1}")
    return game


def second_round():
    """Ana has beaten B1 and recruited H1, so Ben starts with four cards against six."""
    return tie(battle(table(), "Ana", "A1 B1 H1 L1"), 2, 3, 4, 5)


def ben_has_an_undead():
    return battle(second_round(), "Ben", "B2 A2 B1 L1")


def third_round():
    """Ben holds the undead B1, and either may start."""
    return tie(ben_has_an_undead(), 3, 4, 5)


def test_the_rulebooks_example():
    rules, state = judge_example("mon.match")
    assert [rules.seat_totals(state, seat) for seat in (0, 1)] == [{"army": 4}, {"army": 6}]
    assert [piece.card.name for piece in rules.in_play(state, 1)] == ["Silver", "Donolen"]
    assert [state.shared[z].pieces[0].card.name for z in ("fallen", "under")] == ["Lonar", "Ulg"]
    assert state.values["last"][3:] == (("Lonar", 8, "Ulg", 1), ("Silver", 5, "Donolen", 5))
    assert rules.seats_to_act(state) == (1,)


class TestCards:
    def test_the_54_are_also_playing_cards_hanafuda_and_a_fair_die(self):
        cards = GAME.samples.catalog.all()
        assert sorted(c.playing_card for c in cards) == sorted([*PLAYING_CARDS, "Joker", "Joker"])
        months = Counter(card.hanafuda.split()[0] for card in cards)
        assert (months.pop("Joker"), len(months), set(months.values())) == (6, 12, {4})
        kinds = Counter(card.hanafuda.split()[-1] for card in cards)
        assert [kinds[kind] for kind in ("bright", "animal", "ribbon", "plain")] == [5, 9, 10, 24]
        assert Counter(card.die for card in cards) == dict.fromkeys(range(1, 7), 9)
        assert {"Cadran", "Minx", "Dag", "Moog"} < {card.name for card in cards}

    def test_a_real_card_ousts_the_sample_with_its_face(self):
        real = character("Real", playing_card="10♥", hanafuda="maple animal")
        deck = ScriptedGame("mon", cards=[real]).state.setup.shared_deck
        (ousted,) = (card for card in GAME.samples.catalog.all() if card.name not in deck)
        assert ("Real" in deck, len(deck), ousted.playing_card) == (True, 54, "10H")
        assert real.hanafuda == "October animal"

    @pytest.mark.parametrize(
        ("deck", "cause"), [(["Ulg"] * 5, "needs 20"), (["Ulg"] * 20, "only one")]
    )
    def test_a_deck_that_cannot_be_played_is_refused(self, deck, cause):
        with pytest.raises(BadSetup, match=cause):
            table(deck=deck)

    def test_an_unknown_character_never_stops_a_game(self):
        game = table().play("Ana: define Ox -> sword=9, shield=1, candle=1, humor=1, die=2")
        assert battle(game, "Ana", "Ox B1 L1 M1").totals("army") == [6, 4]


class TestABattle:
    def test_five_hidden_cards_each_and_the_rest_are_the_pile(self):
        state = table().state
        assert [seat.zones["hand"].count for seat in state.seats] == [5, 5]
        assert state.shared["pile"].count == 44

    @pytest.mark.parametrize(
        ("cards", "kind", "armies"),
        [
            ("Edge B1", "sword", [6, 4]),
            ("Edge B1", "candle", [4, 6]),
            ("A1 Edge", "sword", [6, 4]),
            ("A1 Edge", "candle", [4, 6]),
        ],
    )
    def test_shield_meets_sword_and_humour_meets_candle(self, cards, kind, armies):
        game = battle(table(), "Ana", f"{cards} M1 M2", kind)
        assert game.totals("army") == armies
        assert game.seats_to_act() == ["Ana" if armies[0] == 6 else "Ben"]

    def test_in_a_tie_both_are_weary_the_dice_go_under_and_the_defender_attacks(self):
        game = battle(table(), "Ana", "A1 B1 M1 M2")
        assert (game.cards("Ana/weary"), game.cards("Ben/weary")) == (["A1"], ["B1"])
        assert (game.cards("under"), game.seats_to_act()) == (["M1", "M2"], ["Ben"])

    def test_the_steps_come_in_order(self):
        game = table()
        assert game.refused("Ben: attack sword B1").rule == "turn"
        assert game.refused("Ben: defend B1").rule == "phase"
        game.play("Ana: attack sword A1")
        assert game.refused("Ana: defend A2").rule == "turn"
        assert game.refused("Ana: force defend A2").rule == "turn"
        assert game.refused("Ana: force roll M1").rule == "phase"
        assert game.play("Ben: defend B1").refused("Ben: roll M1").rule == "turn"

    def test_there_is_one_of_each_character(self):
        game = battle(table(), "Ana", "A1 B1 H1 L1")
        assert game.refused("Ana: attack sword A1").rule == "weary"
        assert game.refused("Ana: attack sword H1").rule == "weary"
        assert game.refused("Ana: attack sword B1").rule == "not-held"
        battle(game, "Ana", "A2 B2")
        rules = {game.refused(f"Ana: roll {name}").rule for name in ("A1", "A2", "B1", "L1")}
        assert rules == {"dice-pile"}

    @pytest.mark.parametrize("move", ["attack A1", "attack sword", "defend B1 -> Ana", "play A1"])
    def test_what_is_no_move_is_unreadable(self, move):
        assert isinstance(table().refused(f"Ana: {move}"), UnreadableMove)

    def test_the_defender_learns_the_kind_and_nothing_of_the_card(self):
        def all_that_ben_sees(game):
            might_hold = [card.name for card in unseen_cards(game.state, 1)]
            seen = storage.encode(build_view(GAME.rules, game.state, seat_audience(1)))
            return seen, game.log(seat_audience(1)), might_hold, game.offered("Ben", *might_hold)

        for start, cards in ((table, ("A1", "A2")), (second_round, ("B2", "B3"))):
            first, second = (start() for _ in cards)
            for game, card in zip((first, second), cards, strict=True):
                game.play(f"{game.seats_to_act()[0]}: attack candle {card}")
            if start is table:
                assert all_that_ben_sees(first) == all_that_ben_sees(second)
            views = [
                build_view(GAME.rules, game.state, seat_audience(int(start is table)))
                for game in (first, second)
            ]
            assert views[0] == views[1]
            assert "attacks with the candle" in first.log()


class TestRounds:
    def test_both_pick_up_their_cards_and_the_smaller_army_starts(self):
        game = second_round()
        assert sorted(game.cards("Ana/hand")) == ["A1", "A2", "A3", "A4", "A5", "H1"]
        assert (game.totals("army"), game.seats_to_act()) == ([6, 4], ["Ben"])
        assert (game.cards("undead"), game.state.shared["pile"].count) == (["B1"], 43)
        assert game.refused("Ben: attack sword M1").rule == "not-held"

    def test_the_larger_armys_spare_cards_rest(self):
        game = tie(second_round(), 2, 3, 4, 5)
        assert (game.state.values["round"], game.seat("Ana").zones["hand"].count) == (3, 6)

    @pytest.mark.parametrize("line", ["Ana: attack sword A1", "Ben: attack sword B1"])
    def test_equal_armies_play_rock_paper_scissors_at_the_table(self, line):
        game = tie(table(), 1, 2, 3, 4, 5)
        assert game.seats_to_act() == ["Ana", "Ben"]
        assert game.play(line).seats_to_act() == ["Ben" if line.startswith("Ana") else "Ana"]

    def test_a_player_with_no_cards_loses_but_weary_ones_count(self):
        game = table()
        for n in range(1, 5):
            battle(game, "Ana", f"A{n} B{n} H{n} L{n}")
        battle(game, "Ana", "A5 B5 M1 M2")
        assert (game.state.outcome, game.totals("army")) == (None, [9, 1])
        assert battle(game, "Ben", "B5 A1 L1 H5").winners() == ["Ana"]


class TestTheUndead:
    def test_an_undead_is_recruited_as_a_die(self):
        game = ben_has_an_undead()
        assert (game.cards("Ben/weary"), game.state.values["risen"]) == (["B2", "B1"], ("B1",))

    def test_one_that_is_not_won_stays_undead(self):
        game = battle(second_round(), "Ben", "B2 A2 B1 H2")
        assert (game.cards("fallen"), game.cards("under")) == (["B1", "B2"], [])

    @pytest.mark.parametrize(
        ("attacker", "cards", "next_up"), [("Ben", "B1 A1", "Ana"), ("Ana", "A1 B1", "Ben")]
    )
    def test_it_defeats_its_opponent_and_itself_without_dice(self, attacker, cards, next_up):
        game = battle(third_round(), attacker, cards)
        assert (game.cards("gone"), game.cards("fallen")) == (["B1"], ["A1"])
        assert (game.totals("army"), game.seats_to_act()) == ([4, 4], [next_up])
        assert game.state.values["phase"] == "attack"

    def test_two_undead_both_leave_and_no_cards_at_once_is_a_draw(self):
        game = battle(third_round(), "Ana", "A3 B3 A2 L1")
        for zone in ("Ana/hand", "Ben/hand", "Ana/weary"):
            for name in set(game.cards(zone)) - {"A2", "B1", "A1", "B2"}:
                game.play(f"Ana: move {name} from {zone} -> gone")
        game.play("Ana: move A1 from Ana/hand -> gone", "Ana: move B2 from Ben/hand -> gone")
        battle(game, "Ana", "A2 B1")
        assert (game.cards("gone")[-2:], game.state.outcome.tied) == (["A2", "B1"], (0, 1))


class TestDealt:
    def positions(self):
        random = Random(2)
        for setup in islice(random_setups(GAME, random, 2, {}), 30):
            referee = Referee.begin(GAME, setup, GAME.samples.catalog)
            while not referee.state.outcome:
                before = dict(referee.state.values)
                step = referee.make(random_move(GAME.rules, referee.state, random))
                yield before, step, referee.state

    def test_the_undead_that_shows_on_top_is_the_attackers_die_and_no_other_is(self):
        seen = 0
        for before, step, state in self.positions():
            if "defend" in step.line and (die := state.values["last"][3][2]):
                drawn = [event.face for event in step.events if isinstance(event, CardDrawn)]
                assert (die in drawn) == (before["top"] is None)
                if before["top"] is not None:
                    seen += 1
                    assert state.pieces[before["top"]].card.name == die
        assert seen > 10

    def test_the_hall_throws_for_equal_armies_and_either_may_win(self):
        starters = {
            state.values["attacker"]
            for before, _, state in self.positions()
            if state.values["round"] > before["round"]
            and len({seat.values["army"] for seat in state.seats}) == 1
        }
        assert starters == {0, 1}

    def test_nobody_names_their_own_die(self):
        assert "hall draws" in table(seed="s").refused("Ana: roll H1").message


class TestVariants:
    @pytest.mark.parametrize(("cards", "armies"), [("Shade B1", [6, 4]), ("A1 Shade", [4, 6])])
    def test_dark_has_one_more_against_light(self, cards, armies):
        assert battle(table(), "Ana", f"{cards} M1 M2").totals("army") == [5, 5]
        assert battle(table(dark_bonus="on"), "Ana", f"{cards} M1 M2").totals("army") == armies

    def test_equal_silhouettes_meet_only_if_the_defender_has_no_other(self):
        game = tie(battle(table(silhouette_truce="on"), "Ana", "Shade Ghost M1 M12"), 2, 3, 4, 5)
        game.play("Ana: attack sword Shade")
        assert "silhouette of a wraith" in game.log()
        assert game.refused("Ben: defend Ghost").rule == "silhouette-truce"
        tie(game.play("Ana: undo"), 2, 3, 4, 5)
        assert battle(game, "Ana", "Shade Ghost H1 L1").totals("army") == [6, 4]


class TestJudging:
    def test_a_bonus_counts_in_the_battle(self):
        game = battle(table(), "Ana", "A1 B1").play("Ana: adjust B1 -> bonus +1")
        assert game.play("Ana: roll M1", "Ben: roll M2").totals("army") == [4, 6]

    def test_an_adjusted_army_stays_adjusted(self):
        game = table().play("Ana: adjust Ben -> army +2")
        assert battle(game, "Ana", "A1 B1 H1 L1").totals("army") == [6, 6]

    def test_a_battle_that_loses_a_fighter_is_called_off(self):
        game = battle(table(), "Ana", "A1 B1 M1").play("Ana: move B1 from Ben/battle -> gone")
        assert (game.totals("army"), game.cards("Ana/hand")) == ([5, 4], ["A1"])
        assert battle(game, "Ana", "A1 B2 H1 L1").totals("army") == [6, 3]


def test_a_larger_army_is_valued():
    state = battle(table(), "Ana", "A1 B1 H1 L1").state
    assert GAME.rules.evaluate(state, 0) > 1 > -1 > GAME.rules.evaluate(state, 1)
