from collections import Counter
from itertools import islice
from random import Random

import pytest

from games.challenge.fields import recount_all
from games.challenge.game import GAME
from games.core.errors import RuleSource
from games.core.game import BadSetup
from games.core.referee import Referee
from games.core.simulation import random_move, random_setups
from games.core.snapshots import copy_state, take_snapshot
from tests.games.scripted_game import ScriptedGame, judge_example


def table(*plays, seats=2, **options):
    """A physical table, after a turn for each of `plays`. A "-" draws and keeps the card."""
    game = ScriptedGame("challenge", seats, **options)
    for turn in plays:
        name = game.seats_to_act()[0]
        game.play(*([f"{name}: draw", f"{name}: end"] if turn == "-" else [f"{name}: play {turn}"]))
    return game


def dealt(ana, ben, top="", **options):
    """A dealt game with just these hands, and just these cards to draw."""
    wanted = {"Ana/hand": ana.split(), "Ben/hand": ben.split(), "deck": top.split()}
    names = [name for names in wanted.values() for name in names]
    game = ScriptedGame("challenge", seed="s", deck=names + ["2C"] * 20, **options)
    state, deck = game.state, game.state.shared["deck"]
    for piece in list(state.pieces.values()):
        state.shuffle_into(piece, deck)
    for seat, hand in zip(state.seats, (ana, ben), strict=True):
        for name in hand.split():
            state.take(deck, seat.zones["hand"], name, seat.zones["hand"].audience)
    deck.pool, deck.stock = sorted(top.split()), len(top.split())
    return game


def nearly_over(*plays, **options):
    """A physical table with nothing to draw."""
    deck = [f"{rank}{suit}" for rank in "23456789KA" for suit in "SH"]
    return table(*plays, deck=deck, **options)


class TestTheRulebooksExamples:
    def test_jeff_wins_14_to_11_and_has_4_points(self):
        rules, state = judge_example("challenge.match")
        assert [rules.seat_totals(state, seat) for seat in (0, 1)] == [
            {"points": 0, "field": 0},
            {"points": 4, "field": 0},
        ]
        game = table("8S", "KH", "3S", "4H", special="off")
        assert game.totals("field") == [11, 14]

    def test_bob_and_bree_end_with_4_points(self):
        rules, state = judge_example("challenge-teams.match")
        assert [rules.seat_totals(state, seat)["points"] for seat in range(4)] == [0, 4, 0, 4]
        assert rules.seats_to_act(state) == (1,)

    def test_the_team_scores_along_the_way(self):
        game = table("8S", "5H", seats=4, teams="on").play("Cleo: draw", "Cleo: play KS")
        assert game.totals("field") == [18, 5, 18, 5]
        assert game.play("Dev: play JH -> 8S").totals("field") == [10, 15, 10, 15]

    def test_cards_are_played_in_any_order(self):
        assert table("2S", "3H", "JS", "10H", "5S", "4H", "3S").totals("field") == [20, 17]

    def test_a_card_that_nobody_answers_wins(self):
        assert table("2S", "-").cards("Ana/pile") == ["2S"]

    def test_a_king_lets_a_drawn_soldier_go_with_one_from_the_hand(self):
        game = dealt("KS 4S 6S", "KH 2H", "7S").play("Ana: play KS", "Ben: play KH", "Ana: draw")
        assert game.offered("Ana") == ["end", "play 4S 7S", "play 6S 7S", "play 7S"]
        assert game.refused("Ana: play 4S 6S").rule == "drawn-card"
        assert game.play("Ana: play 7S 4S").totals("field") == [21, 10]

    def test_an_imp_after_ones_own_fairy_leaves_ones_abilities(self):
        game = table("Fairy 2S", "5H", "Imp AS")
        assert game.cards("Ben/hand") == ["5H"]


class TestSetUp:
    @pytest.mark.parametrize(
        ("seats", "options", "size", "twos", "fairies", "imps"),
        [
            (2, {}, 54, 1, 1, 1),
            (2, {"special": "off"}, 52, 1, 0, 0),
            (2, {"jokers": "fairies"}, 54, 1, 2, 0),
            (3, {"jokers": "imps"}, 84, 0, 0, 4),
            (4, {}, 84, 0, 2, 2),
            (5, {}, 84, 0, 2, 2),
            (4, {"teams": "on"}, 108, 2, 2, 2),
            (8, {"teams": "on"}, 108, 2, 2, 2),
        ],
    )
    def test_the_deck_fits_the_table(self, seats, options, size, twos, fairies, imps):
        state = table(seats=seats, **options).state
        deck = Counter(state.setup.shared_deck)
        assert (deck.total(), deck["2S"], deck["4D"]) == (size, twos, twos)
        assert (deck["Fairy"], deck["Imp"]) == (fairies, imps)
        assert [seat.zones["hand"].count for seat in state.seats] == [10] * seats
        assert state.shared["deck"].count == size - 10 * seats

    @pytest.mark.parametrize(("seats", "teams"), [(1, "off"), (6, "off"), (2, "on"), (7, "on")])
    def test_other_tables_are_refused(self, seats, teams):
        with pytest.raises(BadSetup, match=f"not {seats}"):
            table(seats=seats, teams=teams)

    def test_partners_sit_opposite(self):
        assert table(seats=6, teams="on").state.setup.teams == (0, 1, 2, 0, 1, 2)

    @pytest.mark.parametrize(
        ("deck", "cause"), [(["2S"] * 19, "needs 20"), (["Ox"] * 30, "no card has that name")]
    )
    def test_a_deck_that_cannot_be_played_is_refused(self, deck, cause):
        with pytest.raises(BadSetup, match=cause):
            table(deck=deck)


class TestATurn:
    def test_a_tie_wins_nothing(self):
        assert table("5S", "5H", "-", "-").totals("field") == [5, 5]

    def test_the_winner_takes_every_field_and_goes_on_with_the_turn(self):
        game = table("9S", "5H", "6D", seats=3)
        assert (game.totals("points"), game.seats_to_act()) == ([3, 0, 0], ["Ana"])
        assert game.play("Ana: play 5D").totals("field") == [5, 0, 0]

    def test_scoring_by_sum(self):
        assert table("Fairy KS", "5H", scoring="sum").totals("points") == [15, 0]

    def test_a_field_keeps_its_suit_and_no_two_share_one(self):
        game = table("5S")
        assert game.refused("Ben: play 9S").rule == "suit-taken"
        assert game.play("Ben: play 9H").refused("Ana: play 9D").rule == "follow-suit"

    def test_a_fifth_player_may_find_no_free_suit(self):
        game = table("5S", "5H", "5D", "5C", seats=5)
        assert game.offered("Eli", "6S", "6H", "6D", "6C", "Imp") == [
            "draw",
            "play Imp",
            "play Imp Imp",
        ]

    def test_a_field_with_only_a_joker_takes_any_free_suit(self):
        assert table("Imp", "5H", "9D").totals("field") == [9, 5]

    def test_a_player_plays_or_draws_once_and_in_turn(self):
        game = table()
        assert game.refused("Ana: end").rule == "play-or-draw"
        assert game.refused("Ben: draw").rule == "turn"
        assert game.refused("Ana: play 4S 7S").rule == "one-card"
        assert game.play("Ana: draw").refused("Ana: draw").rule == "one-draw"

    def test_an_end_may_be_left_out_or_said_needlessly(self):
        game = table().play("Ana: draw", "Ben: play 5H", "Ben: end", "Ana: play 9S", "Ana: end")
        assert (game.totals("field"), game.seats_to_act()) == ([9, 5], ["Ben"])

    def test_a_live_table_needs_no_end_either(self):
        game = table().play("Ana: draw")
        game.referee.submit("Ben: draw", live=True)
        assert game.seats_to_act() == ["Ben"]

    def test_after_a_draw_only_the_drawn_card_is_played_perhaps_with_a_joker(self):
        game = dealt("9S Imp", "5H", "3S").play("Ana: draw")
        assert game.offered("Ana") == ["end", "play 3S", "play Imp 3S"]
        assert game.refused("Ana: play 9S").rule == "drawn-card"
        assert game.refused("Ana: play Imp").rule == "drawn-card"

    def test_a_card_known_to_have_been_in_hand_is_not_the_drawn_one(self):
        game = table("5S", "AH").play("Ana: draw")
        assert game.refused("Ana: play 5S").rule == "drawn-card"

    def test_a_card_shows_no_more_often_than_the_deck_has_it(self):
        assert table("5S", "9H").refused("Ana: play 5S").rule == "deck-list"
        assert table("5S", "9H", "6D", "5S", seats=3).totals("field") == [10, 9, 6]
        assert table(seats=3).refused("Ana: play 2S").rule == "deck-list"
        assert table(special="off").refused("Ana: play Imp").rule == "deck-list"

    def test_the_opener_may_name_the_challenge(self):
        game = table("Fairy")
        assert game.refused("Ana: name Yoga").rule == "name"
        game.play("Ben: play 8S")
        assert game.refused("Ana: name Yoga").rule == "name"
        game.play('Ben: name "Yoga: in step"', "Ana: draw", "Ana: end")
        assert 'Ben wins "Yoga: in step" with 8' in game.log()
        assert game.state.values["title"] == ""


class TestTheEnd:
    def test_with_nothing_to_draw_a_player_who_can_play_must(self):
        game = dealt("5S", "9H")
        assert game.refused("Ana: draw").rule == "deck-empty"
        assert game.refused("Ana: end").rule == "must-play"

    def test_the_highest_field_takes_the_last_challenge_and_hands_do_not_count(self):
        game = dealt("5S 4D 3D", "9H").play("Ana: play 5S", "Ben: play 9H")
        assert (game.totals("points"), game.winners()) == ([0, 2], ["Ben"])

    def test_nobody_takes_a_tied_last_challenge_and_equal_totals_draw(self):
        game = dealt("5S 4D", "5H").play("Ana: play 5S", "Ben: play 5H")
        assert (game.totals("points"), game.state.outcome.tied) == ([0, 0], (0, 1))

    def test_at_a_table_a_player_says_that_they_cannot_play(self):
        game = nearly_over("5S", "9H")
        assert game.state.outcome is None
        assert game.play("Ana: end").winners() == ["Ben"]

    def test_but_not_with_a_playable_card_that_all_have_seen(self):
        assert nearly_over("5S", "AH").refused("Ana: end").rule == "must-play"

    def test_a_player_who_concedes_leaves_the_rest_to_play_on(self):
        game = table("QS", seats=3).play("Ana: concede", "Ben: play KS", "Cleo: play AH")
        assert (game.seats_to_act(), game.refused("Ana: draw").rule) == (["Ben"], "out")
        assert game.play("Cleo: concede").winners() == ["Ben"]


class TestLeaving:
    def test_an_imp_holds_after_its_player_has_left(self):
        game = table("Imp 5S", "9H", "9D", seats=3).play("Ana: concede", "Ben: play AH")
        assert (game.cards("Cleo/field"), game.cards("aside")) == (["9D"], ["5S"])

    def test_it_holds_through_a_judges_recount(self):
        game = table("Imp 5S", "9H", "9D", seats=3).play("Ana: concede")
        game.play("Ben: adjust Ben -> points 1", "Ben: play AH")
        assert game.cards("Cleo/field") == ["9D"]

    def test_it_holds_when_a_team_leaves(self):
        game = table("Imp 5S", "9H", "9D", seats=6, teams="on").play("Dev: concede", "Eli: play AH")
        assert game.cards("Cleo/field") == ["9D"]

    def test_a_second_imp_cancels_it(self):
        game = table("Imp 5S", "9H", "9D", seats=3).play("Ana: concede", "Ben: play Imp AH")
        assert game.cards("Cleo/hand") == ["9D"]

    @pytest.mark.parametrize("leaver", ["Ana", "Ben"])
    def test_two_imps_stay_cancelled_whichever_player_leaves(self, leaver):
        game = table("Imp 5S", "Imp 5H", "5D", "5C", "-", "-", seats=4)
        game.play(f"{leaver}: concede", "Cleo: play AD")
        assert game.cards("Dev/hand") == ["5C"]

    def test_a_dormant_fairy_is_not_woken(self):
        game = table("Imp 5S", "Fairy 9H", "9D", seats=3).play("Ana: concede")
        assert game.refused("Ben: play JH -> 9D").rule == "imp"

    def test_an_aces_fear_reaches_the_imp_that_was_left(self):
        game = table("Imp 5S", "Imp 9H", "9D", seats=3, fear_of_the_champion="on")
        game.play("Ana: concede", "Ben: play AH", "Cleo: play JD -> 9H")
        assert game.cards("Cleo/pile") == ["9H"]

    def test_the_imp_ends_with_the_challenge_and_is_nobodys_point(self):
        game = table("Imp 5S", "9H", "8D", seats=3).play("Ana: concede")
        assert (game.totals("points"), game.cards("aside")) == ([0, 2, 0], ["5S", "Imp"])
        assert game.play("Ben: play 5H", "Cleo: play AD").cards("Ben/hand") == ["5H"]

    @pytest.mark.parametrize("joker", ["Imp", "Fairy"])
    def test_the_challenge_stays_sour_and_the_next_is_not(self, joker):
        game = table(f"{joker} 5S", "9H", "8D", seats=3, sour_joker="on").play("Ana: concede")
        assert game.totals("points") == [0, -2, 0]
        assert game.play("Ben: play 6H", "Cleo: play 5D").totals("points") == [0, 0, 0]

    def test_the_challenge_keeps_its_name_and_the_suit_is_free(self):
        game = table("Imp 5S", seats=3).play("Ana: name Yoga", "Ana: concede")
        assert 'Ben wins "Yoga"' in game.play("Ben: play 9S", "Cleo: play 5D").log()


class TestSpecialRules:
    def test_an_ace_sends_the_other_fields_soldiers_home(self):
        game = table("5S", "6H", "KD", "JS", "AH", seats=3)
        assert game.totals("field") == [10, 16, 10]
        assert (game.cards("Ana/hand"), game.cards("Ben/hand")) == (["5S"], [])

    def test_an_emptied_field_takes_any_free_suit(self):
        assert table("5S", "AH", "KD").totals("field") == [10, 10]

    def test_a_queen_allows_only_soldiers_queens_and_jokers_to_everyone(self):
        game = table("QS")
        assert [game.refused(f"Ben: play {c}").rule for c in ("JH", "KH", "AH")] == ["queen"] * 3
        assert game.play("Ben: play QH").refused("Ana: play KS").rule == "queen"
        assert game.play("Ana: play 2S", "Ben: draw", "Ana: play KS").totals("field") == [10, 0]

    def test_a_king_allows_two_soldiers_on_later_turns_of_this_challenge(self):
        assert table().refused("Ana: play KS 4S").rule == "one-card"
        game = table("KS", "10H")
        assert game.refused("Ana: play 4S JS").rule == "one-card"
        assert game.refused("Ana: play 2S 3S 4S").rule == "one-card"
        assert game.refused("Ana: play 4S 7D").rule == "follow-suit"
        assert game.play("Ana: play 4S 7S").refused("Ben: play 2H 3H").rule == "one-card"
        assert game.play("Ben: draw").refused("Ana: play 2S 3S").rule == "one-card"

    def test_a_jack_may_take_a_soldier_from_any_field(self):
        assert table("8S", "JH -> 8S").cards("Ben/pile") == ["8S"]
        assert table("8S", "9H", "JS -> 8S").totals("field") == [10, 9]
        assert table("8S", "JH").totals("points") == [0, 0]
        assert table("KS").refused("Ben: play JH -> KS").rule == "jack"
        assert table("8S").refused("Ben: play KH -> 8S").rule == "jack"

    def test_a_fairy_shields_from_an_ace_a_jack_and_a_queen(self):
        game = table("Fairy 5S")
        refusal = game.refused("Ben: play JH -> 5S")
        assert (refusal.rule, refusal.source) == ("fairy", RuleSource.RULING)
        game.play("Ben: play AH", "Ana: play 6S", "Ben: play QH", "Ana: play KS")
        assert game.totals("field") == [21, 20]

    def test_an_imp_stops_every_special_rule(self):
        game = table("KS", "Imp QH")
        assert game.refused("Ana: play 2S 3S").rule == "one-card"
        game.play("Ana: play 5S")
        assert game.refused("Ben: play JH -> 5S").rule == "imp"
        assert game.play("Ben: play AH").totals("field") == [15, 20]

    def test_a_second_imp_cancels_the_first(self):
        assert table("Imp QS", "Imp 10H", jokers="imps").refused("Ana: play KS").rule == "queen"

    def test_a_joker_resolves_before_its_card_however_it_is_written(self):
        assert table("QS", "KH Imp").totals("field") == [10, 10]
        assert table("QS", "AH Fairy").totals("field") == [10, 10]
        assert table("5S", "AH Imp").totals("field") == [5, 10]

    def test_a_fairy_under_an_imp_does_nothing_until_it_is_cancelled(self):
        game = table("Imp 5S", "Fairy 5H", "5D", "-", seats=3)
        assert game.refused("Ben: play JH -> 5S").rule == "imp"
        game.play("Ben: draw", "Cleo: play Imp AD")
        assert (game.cards("Ana/hand"), game.cards("Ben/hand")) == (["5S"], [])

    def test_a_queen_beside_a_fairy_outlasts_an_imp(self):
        assert table("Fairy QS").refused("Ben: play Imp KH").rule == "queen"

    def test_without_the_special_rules_court_cards_are_just_tens(self):
        game = table("5S", "AH", "QS", "KH", special="off")
        assert game.totals("field") == [15, 20]
        assert game.refused("Ana: play JS -> 5S").rule == "jack"


class TestTeams:
    def teams(self, *plays, **options):
        return table(*plays, seats=4, teams="on", **options)

    def test_a_partner_follows_suit_and_shares_the_king(self):
        game = self.teams("KS", "10H")
        assert game.refused("Cleo: play 5D").rule == "follow-suit"
        assert game.play("Cleo: play 5S 5S").totals("field") == [20, 10, 20, 10]

    def test_only_the_controller_wins_a_challenge(self):
        game = self.teams("-", "-", "9S", "-")
        assert game.totals("points") == [0] * 4
        assert game.play("Ana: draw", "Ben: draw", "Ben: end").totals("points") == [1, 0, 1, 0]

    def test_soldiers_flee_to_the_controller_who_then_controls_nothing(self):
        game = self.teams("-", "-", "5S", "-", "6S", "AH")
        assert (game.cards("Ana/hand"), game.cards("Cleo/hand")) == ([], ["5S", "6S"])
        game.play("Cleo: draw", "Dev: play 2H")
        assert game.seat("Ana").values["controller"] is None
        assert self.teams("-", "-", "5S", "AH", "KD").seat("Cleo").values["controller"] == 0

    def test_either_partner_names_the_field_of_a_jacks_target(self):
        assert self.teams("5S", "JH -> Cleo/5s").totals("points") == [0, 1, 0, 1]


class TestVariants:
    def test_brave_soldiers_stay_beside_their_ace(self):
        plays = ("AS", "KH", "5S", "AH")
        assert table(*plays).totals("field") == [10, 20]
        assert table(*plays, brave_soldiers="on").totals("field") == [15, 20]

    def test_fear_turns_all_but_aces_which_keep_their_suit_and_value(self):
        game = table("5S", "KH", "6S", "AH", fear_of_the_champion="on", scoring="sum")
        assert game.totals("field") == [0, 10]
        assert game.refused("Ana: play 9D").rule == "follow-suit"
        game.play("Ana: play 10S")
        assert game.refused("Ben: play 2H 3H").rule == "one-card"
        assert game.play("Ben: play 2H", "Ana: draw", "Ana: end").totals("points") == [0, 43]

    def test_a_fairy_knows_no_fear(self):
        assert table("Fairy 5S", "AH", fear_of_the_champion="on").totals("field") == [5, 10]

    def test_a_cohort_is_one_more_card_at_once_with_its_ability_and_no_charge(self):
        game = table("8S", "KH JH -> 8S", kings_cohort="on")
        assert (game.totals("field"), game.totals("points")) == ([0, 20], [0, 1])
        game = table("KS", "10H", kings_cohort="on")
        assert game.refused("Ana: play 2S 3S").rule == "one-card"
        assert table(kings_cohort="on").refused("Ana: play KS 2S 3S").rule == "one-card"
        assert table("KS KS 5S", seats=3, kings_cohort="on").totals("field") == [25, 0, 0]

    @pytest.mark.parametrize(("scoring", "points"), [("count", 1 - 3), ("sum", 8 - 10)])
    def test_a_sour_challenge_counts_against_its_winner_once(self, scoring, points):
        game = table("8S", "JH -> 8S", "Fairy Imp", sour_joker="on", scoring=scoring)
        assert game.totals("points") == [0, points]


class TestJudging:
    def test_an_adjustment_is_the_teams_and_lasts(self):
        game = table("5S", seats=4, teams="on")
        game.play("Ana: adjust Cleo -> points 7", "Ana: adjust Ana -> field +2", "Ben: play 6H")
        assert (game.totals("points"), game.totals("field")) == ([7, 0, 7, 0], [7, 6, 7, 6])

    def test_a_moved_queen_takes_her_ban_with_her(self):
        game = table("QS").play("Ana: move QS from Ana/field -> Ana/hand", "Ben: play KS")
        assert game.totals("field") == [0, 10]

    def test_a_forced_card_out_of_turn_does_not_end_the_turn(self):
        game = table("5S").play("Ana: force play 9D")
        assert (game.totals("field"), game.seats_to_act()) == ([14, 0], ["Ben"])

    @pytest.mark.parametrize("options", [{}, {"fear_of_the_champion": "on", "sour_joker": "on"}])
    def test_the_running_values_are_those_that_the_cards_give(self, options):
        random = Random(1)
        for setup in islice(random_setups(GAME, random, 4, {"teams": "on", **options}), 3):
            state = Referee.begin(GAME, setup, GAME.samples.catalog).state
            while not state.outcome:
                GAME.rules.apply(state, random_move(GAME.rules, state, random))
                recount_all(recounted := copy_state(state))
                assert take_snapshot(recounted) == take_snapshot(state)


def test_a_lead_in_the_field_and_in_points_is_valued():
    def value(*plays):
        return GAME.rules.evaluate(table(*plays).state, 0)

    assert value("2S", "9H") < value("8S", "9H") < value("10S", "9H")
