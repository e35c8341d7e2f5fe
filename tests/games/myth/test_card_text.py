from random import Random

import pytest

from games.core.simulation import random_move
from games.core.snapshots import copy_state, take_snapshot
from games.myth.game import GAME
from tests.games.myth.test_play import character, place, scores, table


def with_circe(text, *cards, seats=2, **cells):
    """Circe is a Greek god with an attack of 3."""
    circe = character("Circe", text, **cells)
    assert not circe.manual
    return table(*cards, seats=seats, cards=[circe])


class TestTheRulebooksExamples:
    @pytest.mark.parametrize("order", [("Apollo", "Artemis"), ("Artemis", "Apollo")])
    def test_twins_have_one_more_each_together(self, order):
        twins = [
            character(name, f"If played in the same round as {other}, this card gets +1.")
            for name, other in (order, order[::-1])
        ]
        game = table(order[0], "Draugr", cards=twins)
        assert scores(game)[0] == (3, 0)
        assert scores(place(game, order[1]))[0] == (8, 0)

    def test_a_king_makes_a_spartan_infantry_a_hybrid(self):
        text = "Spartan Infantry cards become hybrid cards."
        assert scores(with_circe(text, "Spartan Infantry", "Draugr", "Circe"))[0] == (1 + 3, 1)

    def test_a_gift_to_all_humans_adds_6_at_home_and_3_opposite(self):
        cards = "Athenian Archer", "Village Watch", "Argonaut", "Draugr", "Circe"
        game = with_circe("All humans in play get +3.", *cards)
        assert scores(game) == [(4 + 6 + 3, 0), (3, 1 + 3)]


def test_enemies_are_the_other_teams_cards_placed_before_or_after():
    game = with_circe("Enemies get -1.", "Ares", "Berserker", "Circe", "Draugr")
    assert scores(game) == [(8 + 3, 0), (5 + 3 - 2, 0)]


def test_a_final_round_text_waits_for_round_four():
    game = with_circe("Final Round: Circe gets +4.", "Circe")
    assert scores(game)[0] == (3, 0)
    game.play(*["Ana: force score"] * 2)
    assert scores(place(game, "Circe"))[0] == (3, 0)
    assert scores(place(game.play("Ana: force score"), "Draugr", "Circe"))[0] == (7, 0)


def test_a_counted_amount_follows_the_cards_as_they_come_and_go():
    game = with_circe("Circe gets +2 for each monster in play.", "Circe")
    assert scores(game)[0] == (3, 0)
    assert scores(place(game, "Draugr"))[0] == (5, 0)
    assert scores(place(game, "Ajax", "Draugr", "Ajax", "Berserker"))[0] == (7, 10)
    assert scores(game.play("Ana: invoke Zeus with Ajax -> Draugr"))[0] == (5, 5)


def test_an_amount_may_count_the_discard_pile():
    circe = character("Circe", "Circe gets +1 for each human in your discard pile.")
    game = table("Ajax", "Draugr", "Ares", "Draugr", "Argonaut", "Draugr", cards=[circe])
    assert scores(place(game, "Draugr", "Circe"))[0] == (5, 0)


def test_a_type_in_a_text_is_the_one_that_yahweh_gives():
    game = with_circe("Each defense card on the other team gets -1.").play("Ben: invoke Yahweh")
    assert scores(place(game, "Circe", "Samson"))[1] == (0, 6)


def test_a_card_keeps_its_understood_sentence_beside_a_manual_one():
    circe = character("Circe", "Enemies get -1. Oink loudly.")
    assert [each.sentence for each in circe.unread] == ["Oink loudly."]
    game = table("Circe", "Berserker", cards=[circe])
    assert scores(game) == [(3, 0), (4, 0)]
    assert "apply the text of Circe themselves" in game.log()


def test_plays_as_stands_in_for_the_printed_text():
    game = with_circe("Les ennemis tremblent.", "Circe", "Berserker", plays_as="Enemies get -2.")
    assert scores(game)[1] == (3, 0)


def test_a_leaders_text_holds_from_its_invocation_to_the_rounds_end():
    hera = character("Hera", "Enemies get -1.", type="leader", character_class="", score="")
    game = table(*["Argonaut", "Berserker"] * 3, cards=[hera])
    assert scores(game.play("Ana: invoke Hera"))[1] == (12, 0)
    assert scores(place(game, "Berserker"))[1] == (5, 0)


def test_drawing_back_offers_what_fits_and_may_be_left_undone():
    circe = character("Circe", "Draw back a defense card from your discard pile.")
    game = table("Ajax", "Draugr", "Hydra", "Draugr", "Ares", "Draugr", "Draugr", cards=[circe])
    assert game.offered("Ana", "Circe") == [
        "play Circe",
        "play Circe -> Ajax",
        "play Circe -> Hydra",
    ]
    assert game.refused("Ana: play Circe -> Ares").rule == "draw-back"


@pytest.mark.parametrize("seed", range(10))
def test_the_running_totals_are_those_that_a_recount_gives(seed):
    texts = [
        "",
        "Enemies get -1.",
        "Each hybrid in play gets +2.",
        "Each human on your team becomes a hybrid.",
        "Each human gets +1 for each defense card in play.",
        "This card gets +1 for each card in your discard pile.",
        "If a hybrid is on the other team, each god on your team gets +3.",
        "If played with another god, this card becomes a hybrid.",
        "Draw back a human from your discard pile.",
    ]
    cards = [
        character(f"Card {number} {kind}", text, type=kind, character_class=of_class)
        for number, text in enumerate(texts)
        for kind, of_class in [("attack", "human"), ("defense", "god")]
    ]
    assert not any(card.manual for card in cards)
    names = [card.name for card in cards]
    decks = [[leader, *names] for leader in ("Zeus", "Odin", "Ra", "Yahweh")]
    state, random = table(seats=4, seed=str(seed), decks=decks, cards=cards).state, Random(seed)
    while not state.outcome:
        GAME.rules.recheck(recounted := copy_state(state))
        assert take_snapshot(recounted) == take_snapshot(state)
        GAME.rules.apply(state, random_move(GAME.rules, state, random))
