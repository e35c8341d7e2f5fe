from itertools import islice
from random import Random

import pytest

from games.core.counter import TeamTotals
from games.core.errors import RuleSource
from games.core.game import BadSetup
from games.core.referee import Referee
from games.core.simulation import random_move, random_setups
from games.core.snapshots import copy_state, take_snapshot
from games.myth.game import GAME
from tests.games.scripted_game import ScriptedGame

DECKS = {deck.name.split()[0]: deck.main for deck in GAME.samples.decks}
KNOWN = GAME.samples.catalog.known_words()


def character(name, text, score=3, **cells):
    usual = {"pantheon": "Greek", "type": "attack", "character_class": "god", "score": str(score)}
    return GAME.schema.read({"name": name, "text": text, **usual, **cells}, KNOWN)


def place(game, *cards):
    """Each card is placed by the seat whose turn it is, once the leaders have passed."""
    for card in cards:
        ahead = copy_state(game.state)
        while lapse := GAME.rules.default_move(ahead):
            GAME.rules.apply(ahead, lapse)
        game.play(f"{ahead.seats[GAME.rules.seats_to_act(ahead)[0]].name}: play {card}")
    return game


def table(*cards, seats=2, **more):
    return place(ScriptedGame("myth", seats, **more), *cards)


def full_round():
    """Greek: attack 7 + 2, defense 5. Norse: attack 3 + 5, defense 4."""
    return table("Achilles", "Longship Crew", "Argonaut", "Berserker", "Ajax", "Shieldmaiden")


def four_seats(*first_cards):
    """Greek and Egyptian against Norse and Biblical."""
    return table(*first_cards, seats=4)


def scores(game):
    return list(zip(game.totals("attack"), game.totals("defense"), strict=True))[:2]


class TestTheRulebooksExamples:
    @pytest.mark.parametrize(("attack", "defense", "damage"), [(10, 3, 7), (5, 8, 0)])
    def test_damage_is_attack_less_defense_and_never_heals(self, attack, defense, damage):
        game = table().play(
            f"Ana: adjust Ana -> attack {attack}",
            f"Ana: adjust Ben -> defense {defense}",
            "Ana: force score",
        )
        assert game.totals("health") == [80, 80 - damage]

    @pytest.mark.parametrize("pair", [("Apollo", "Artemis"), ("Artemis", "Apollo")])
    def test_apollo_and_artemis_have_one_more_each_together(self, pair):
        game = table(pair[0], "Draugr")
        assert scores(game)[0] == (5, 0)
        assert scores(place(game, pair[1]))[0] == (12, 0)
        assert [p.values["modifier"] for p in game.seat("Ana").zones["holder"].pieces] == [1, 1]

    def test_leonidas_makes_a_spartan_infantry_a_hybrid(self):
        assert scores(table("Spartan Infantry", "Draugr", "Leonidas"))[0] == (5, 1)
        assert scores(table("Leonidas", "Draugr", "Spartan Infantry"))[0] == (5, 1)

    def test_prometheus_adds_6_attack_at_home_and_3_defense_opposite(self):
        game = table("Athenian Archer", "Village Watch", "Argonaut", "Draugr")
        assert scores(game) == [(4, 0), (3, 1)]
        assert scores(place(game, "Prometheus")) == [(4 + 6, 2), (3, 1 + 3)]


class TestSeats:
    def test_three_players_are_refused(self):
        with pytest.raises(BadSetup, match="not 3"):
            table(seats=3)

    def test_no_two_players_use_the_same_pantheon(self):
        with pytest.raises(BadSetup, match="same pantheon"):
            table(decks=[DECKS["Greek"]] * 2)
        assert table("Ajax").refused("Ben: play Ares").rule == "same-pantheon"

    def test_a_player_keeps_to_one_pantheon(self):
        assert table("Ajax", "Thor").refused("Ana: play Horus").rule == "faction-mix"

    def test_a_list_catches_a_second_copy(self):
        game = table("Ajax", "Thor", decks=[DECKS["Greek"], DECKS["Norse"]])
        assert game.refused("Ana: play Ajax").rule == "deck-list"

    def test_each_draws_12_of_the_24_and_the_leader_stands_apart(self):
        game = table(seed="s", decks=[DECKS["Greek"], DECKS["Norse"]])
        zones = game.seat("Ana").zones
        assert (zones["hand"].count, zones["deck"].count) == (12, 12)
        assert (game.cards("Ana/leader"), game.totals("health")) == (["Zeus"], [80, 80])


class TestARound:
    def test_seats_place_in_rotation_and_the_first_moves_on(self):
        refusal = table("Ajax").refused("Ana: play Ares")
        assert (refusal.rule, refusal.source) == ("turn", RuleSource.RULING)
        game = full_round().play("Ana: score")
        assert game.state.values["waiting"] == (1, 0) * 3

    def test_each_team_takes_its_damage_and_the_cards_are_discarded(self):
        game = full_round().play("Ben: play Thor")
        assert game.totals("health") == [77, 75]
        assert game.cards("Ana/discard") == ["Achilles", "Argonaut", "Ajax"]
        assert GAME.counter.finished_rounds(game.state) == [
            [TeamTotals(9, 5, 77), TeamTotals(8, 4, 75)]
        ]

    def test_a_hybrid_adds_to_both_totals(self):
        assert scores(table("Hydra"))[0] == (4, 4)

    def test_partners_share_their_totals_and_health(self):
        game = four_seats("Ares", "Tyr", "Horus", "Esther").play("Ana: force score")
        assert game.totals("health") == [74, 70, 74, 70]

    @pytest.mark.parametrize(("health", "winners"), [(-5, ["Ana"]), (80, []), (81, ["Ben"])])
    def test_all_four_rounds_are_played_and_more_health_wins(self, health, winners):
        game = table().play(f"Ana: adjust Ben -> health ={health}", *["Ana: force score"] * 3)
        assert game.state.outcome is None
        assert game.play("Ana: force score").winners() == winners

    def test_a_live_table_needs_no_pass(self):
        game = ScriptedGame("myth")
        game.referee.submit("Ana: play Ajax", live=True)
        game = full_round()
        game.referee.submit("Ben: play Thor", live=True)
        assert game.state.values["turn"] == 2


class TestAbilities:
    MONSTERS = ("Minotaur", "Draugr", "Serpopard", "Locust Plague")

    def test_your_holder_leaves_out_a_partners(self):
        assert scores(four_seats(*self.MONSTERS, "Echidna")) == [(6 + 2 + 5, 3), (8, 0)]

    def test_your_team_takes_in_a_partners(self):
        game = four_seats("Argonaut", "Ragnar", "Charioteer", "Slinger")
        assert scores(game) == [(6, 0), (3 + 2 + 1, 0)]

    def test_the_other_team_is_both_its_holders(self):
        assert scores(four_seats(*self.MONSTERS, "Perseus")) == [(11 + 4, 0), (8 - 4, 0)]

    def test_in_play_is_every_holder(self):
        game = four_seats(*self.MONSTERS, "Ajax", "Skadi")
        assert scores(game) == [(11 + 2, 5), (8 + 2 + 4, 0)]

    def test_bonuses_and_penalties_add_up_before_a_score_stops_at_0(self):
        game = table("Spartan Infantry", "Scarab Swarm", "Ajax", "Horus", "Prometheus", "Apep")
        assert scores(game)[0] == (1 - 1 + 3, 5 - 1 + 3 + 1)
        assert scores(game.play("Ben: invoke Ra"))[0] == (1, 5 + 1)
        game = table("Spartan Infantry", "Scarab Swarm", "Ares", "Horus", "Talos", "Apep")
        assert scores(game.play("Ben: invoke Ra"))[0] == (0 + 7, 4)

    def test_types_change_before_bonuses(self):
        game = table("Spartan Infantry", "Loki", "Leonidas")
        assert scores(game)[0] == (4, 0)

    def test_a_card_of_an_earlier_round_may_be_drawn_back(self):
        assert table("Ajax", "Thor").refused("Ana: play Orpheus -> Ajax").rule == "draw-back"
        game = place(full_round(), "Thor")
        assert game.refused("Ana: play Ares -> Ajax").rule == "draw-back"
        assert game.play("Ana: play Orpheus -> Ajax").cards("Ana/hand") == ["Ajax"]
        assert game.refused("Ben: play Hel -> Berserker").rule == "draw-back"

    def test_a_manual_card_scores_and_the_players_apply_its_text(self):
        game = table().play(
            'Ana: define Circe -> pantheon=Greek, type=attack, class=god, score=3, text="Oink."',
            "Ana: play Circe",
            "Ana: adjust Circe -> extra +2",
            "Ana: adjust Circe -> hybrid 1",
        )
        assert scores(game)[0] == (5, 5)
        assert "apply the text of Circe themselves" in game.log()

    def test_the_running_totals_are_those_that_the_cards_give(self):
        random = Random(1)
        for setup in islice(random_setups(GAME, random, 4, {}), 20):
            state = Referee.begin(GAME, setup, GAME.samples.catalog).state
            while not state.outcome:
                GAME.rules.recheck(recounted := copy_state(state))
                assert take_snapshot(recounted) == take_snapshot(state)
                GAME.rules.apply(state, random_move(GAME.rules, state, random))


class TestManualCards:
    POET = character("Poet", "Tell a tale.", score=1)
    MUSE = character("Muse", "Sing a song.", type="leader", character_class="", score="")

    def spent(self, last_round=False):
        """Both leaders have acted, and all but one card of a later round is placed."""
        game = table(*["Argonaut", "Berserker"] * 3, cards=[self.POET])
        game.play("Ana: invoke Zeus with Argonaut -> Berserker", "Ben: invoke Odin -> Berserker")
        game.play(*["Ana: force score"] * (2 if last_round else 0))
        return place(game, "Berserker", "Argonaut", "Berserker", "Argonaut", "Berserker")

    def test_a_round_without_one_is_scored_at_once(self):
        assert self.spent().play("Ana: play Argonaut").state.values["turn"] == 3

    @pytest.mark.parametrize("last_round", [False, True])
    def test_the_round_waits_for_the_last_card_to_be_applied(self, last_round):
        game = self.spent(last_round).play("Ana: play Poet")
        assert (game.seats_to_act(), game.offered("Ana")) == (["Ana"], ["pass"])
        assert game.play("Ana: adjust Poet -> extra 5", "Ana: score").totals("health") == [55, 66]
        assert bool(game.state.outcome) == last_round

    def test_the_pass_may_be_left_out(self):
        game = self.spent().play("Ana: play Poet", "Ana: play Ajax")
        assert game.totals("health") == [55, 71]
        assert (
            self.spent(last_round=True).play("Ana: play Poet").referee.state_after_passes().outcome
        )

    def test_a_dealt_round_waits_too_and_offers_no_spent_leader(self):
        decks = [["Zeus", *["Poet"] * 24], ["Odin", *["Berserker"] * 24]]
        game = table(*["Poet", "Berserker"] * 3, seed="s", decks=decks, cards=[self.POET])
        game.play("Ana: invoke Zeus with Poet -> Berserker", "Ben: invoke Odin -> Berserker")
        assert (game.seats_to_act(), game.offered("Ana")) == (["Ana"], ["pass"])
        assert game.play("Ana: pass").state.values["turn"] == 2
        assert "does not invoke" not in game.log()

    def test_an_invoked_manual_leader_is_applied_before_the_score(self):
        game = table(*["Argonaut", "Berserker"] * 3, cards=[self.MUSE])
        game.play("Ben: invoke Odin -> Berserker", "Ana: invoke Muse")
        assert game.play("Ana: adjust Ana -> attack +9", "Ana: pass").totals("health") == [65, 65]

    def test_what_a_removed_card_did_can_be_taken_back(self):
        game = table("Poet", *["Berserker", "Argonaut"] * 2, "Berserker", cards=[self.POET])
        game.play("Ana: adjust Ana -> attack +5", "Ben: invoke Odin -> Berserker")
        game.play("Ana: invoke Zeus with Poet -> Berserker#2", "Ana: adjust Ana -> attack -5")
        assert game.play("Ana: score").totals("health") == [70, 76]


class TestLeaders:
    def test_zeus_removes_a_card_of_each_team_whose_abilities_stop(self):
        game = table("Prometheus", "Berserker", "Argonaut", "Tyr", "Ajax", "Baldr")
        assert game.refused("Ana: invoke Zeus with Ajax -> Argonaut").rule == "target"
        assert game.refused("Ana: invoke Zeus -> Tyr").rule == "target"
        game.play("Ana: invoke Zeus with Prometheus -> Tyr")
        assert scores(game) == [(2, 5), (5, 5)]
        assert (game.cards("Ana/discard"), game.cards("Ben/discard")) == (["Prometheus"], ["Tyr"])

    def test_odin_doubles_last_and_only_a_hybrids_defense(self):
        game = table("Prometheus", "Skald", "Ares", "Tyr", "Talos", "Thor")
        assert scores(game.play("Ben: invoke Odin -> Skald"))[1] == (5 + 6 + 9, 10)

    def test_odin_may_double_the_other_teams_card(self):
        assert scores(full_round().play("Ben: invoke Odin -> Ajax"))[0] == (9, 10)

    def test_ra_takes_2_from_each_human_of_the_other_team(self):
        game = table("Achilles", "Charioteer", "Ares", "Horus", "Ajax", "Sphinx")
        assert scores(game.play("Ben: invoke Ra")) == [(5 + 8, 3), (11, 6)]

    def test_yahweh_swaps_both_teams_types_for_one_round(self):
        game = place(table().play("Ben: invoke Yahweh"), "Ares", "Esther", "Hydra")
        assert scores(game) == [(4, 12), (5, 0)]
        assert scores(place(game.play("Ana: force score"), "Samson"))[1] == (7, 0)

    def test_yahweh_acts_only_before_the_first_card_and_the_others_after_the_last(self):
        assert table("Ajax").refused("Ben: invoke Yahweh").rule == "leader-timing"
        assert table("Ajax", "Thor").refused("Ben: invoke Odin -> Ajax").rule == "leader-timing"

    def test_a_dealt_round_waits_for_the_biblical_player(self):
        game = table(seed="s", decks=[DECKS["Greek"], DECKS["Biblical"]])
        assert (game.seats_to_act(), game.offered("Ben")) == (["Ben"], ["decline", "invoke Yahweh"])

    def test_a_player_who_has_passed_may_answer_a_leader(self):
        game = full_round().play("Ana: pass", "Ben: invoke Odin -> Shieldmaiden")
        assert game.seats_to_act() == ["Ana"]
        game.play("Ana: invoke Zeus with Argonaut -> Shieldmaiden")
        assert game.totals("health") == [77, 73]

    def test_a_leader_acts_once_a_game(self):
        game = full_round().play("Ben: invoke Odin -> Shieldmaiden")
        place(game, "Thor", "Ares", "Tyr", "Talos", "Baldr", "Hestia")
        assert game.refused("Ben: invoke Odin -> Baldr").rule == "leader-once"


def test_a_stronger_holder_is_valued():
    weak, strong = (GAME.rules.evaluate(table(card).state, 0) for card in ("Argonaut", "Ares"))
    assert strong > weak
