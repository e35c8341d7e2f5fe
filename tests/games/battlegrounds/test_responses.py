import pytest

from games.battlegrounds.game import GAME
from games.core.cards import MemoryCatalog
from games.core.errors import IllegalMove
from games.core.judging import judge_record
from games.core.records import Transcript
from games.core.views import table_move_options
from tests.games.battlegrounds.table import Table, card

ELITE, SPEARMAN = "Elite Succubus", "Levy Spearman"


def strictly(game, *lines):
    """As in a dealt game, where nobody passes for another."""
    for line in lines:
        game.referee.submit(line, imply=False)
    return [
        game.referee.state.seats[s].name
        for s in game.referee.rules.seats_to_act(game.referee.state)
    ]


def test_seats_respond_in_turn_order_and_the_chain_waits_until_all_pass_in_a_row():
    game = Table(cleo=[], honor=5)
    assert strictly(game, "Ana: play Tithe of Blood") == ["Ben"]
    with pytest.raises(IllegalMove, match="Ben may respond first"):
        strictly(game, "Cleo: pass")
    assert strictly(game, "Ben: pass", "Cleo: respond Sudden Fog -> Cleo") == ["Ana"]
    assert strictly(game, "Ana: pass", "Ben: pass") == ["Cleo"]
    assert len(game.referee.state.values["chain"]) == 2
    assert strictly(game, "Cleo: pass") == ["Ana"]
    assert game.referee.state.seats[1].values["stamina"] == 18


def test_the_last_response_resolves_first():
    game = Table(ana=["Bloodclaw Succubus"], ben=[SPEARMAN], honor=4)
    game.play(f"Ana: attack Bloodclaw Succubus -> {SPEARMAN}")
    game.play(f"Ben: respond Desperate Defense -> {SPEARMAN}")
    assert game.zone("Ben", "field") == [SPEARMAN]
    game.play("Ana: respond Forged Orders")
    assert game.zone("Ben", "crypt") == ["Desperate Defense", SPEARMAN]
    game.play("Ben: respond Forged Orders")
    assert game.zone("Ben", "field") == [SPEARMAN]


def test_an_entity_that_outlives_the_health_of_a_turn_is_left_with_one():
    game = Table(ana=["Velira, The Bloodthirsty"], ben=[SPEARMAN], honor=1)
    game.play(f"Ana: attack Velira, The Bloodthirsty -> {SPEARMAN}")
    game.play(f"Ben: play Desperate Defense -> {SPEARMAN}", "Ana: end")
    assert (game[SPEARMAN]["health"], game[SPEARMAN]["damage"]) == (3, 2)


def test_an_effect_is_played_only_in_the_phase_that_it_names():
    game = Table(ana=[ELITE], ben=[SPEARMAN], honor=3, live=True)
    with pytest.raises(IllegalMove, match="only in any battle phase, and this is Ana's upkeep"):
        strictly(game, f"Ana: play Desperate Defense -> {ELITE}")
    game.play(f"Ana: attack {ELITE} -> {SPEARMAN}").refuses("Ana: play Spoils of War", "phase")
    game.refuses("Ana: respond Hold the Gate", "phase")
    assert game.play("Ben: respond Hold the Gate")[SPEARMAN]["damage"] == 0


def test_a_response_before_a_phase_ends_gives_the_phase_back():
    game = Table(honor=2).play("Ana: deploy Gold Coffer", "Ben: play Shatter Steel -> Gold Coffer")
    game.play("Ana: deploy Nightmare Tower")
    assert (game.zone("Ana", "field"), game.state.values["turn"]) == (["Nightmare Tower"], 1)


def test_each_ability_works_once_in_a_chain():
    game = Table(ana=["Grove Tender"]).play("Ana: adjust Ana -> nature 5")
    game.play("Ana: use Grove Tender -> Grove Tender")
    game.refuses("Ana: respond Grove Tender -> Grove Tender", "once-a-chain")
    assert game.play("Ana: use Grove Tender -> Grove Tender")["Grove Tender"]["health"] == 7


def test_an_ability_with_no_cost_works_once_a_turn():
    game = Table(cards=[card("Tap", "item", "0: Gain 1 gold.")], ana=["Tap"]).play("Ana: use Tap")
    game.refuses("Ana: use Tap", "once-a-turn")
    assert game.play("Ana: end", "Ana: respond Tap")["Ana"]["gold"] == 12


def test_a_player_cannot_keep_a_phase_from_ending_for_ever():
    mill = card("Mill", "item", "1 gold: Gain 1 gold.")
    game = Table(cards=[mill], ben=["Mill"])
    strictly(game, "Ana: next", "Ben: respond Mill", "Ben: pass", "Ana: next")
    with pytest.raises(IllegalMove, match="already used that ability in this chain"):
        strictly(game, "Ben: respond Mill")


def test_triggers_that_set_each_other_off_come_to_an_end():
    text = (
        "When this entity is deployed, it inflicts 1 damage upon each entity.\n"
        "When this entity is defeated, return it to the battleground."
    )
    game = Table(cards=[card("Cinder", "entity", text)], ana=["Nightmare Tower"])
    assert game.play("Ana: deploy Cinder").zone("Ana", "field") == ["Nightmare Tower", "Cinder"]


def test_the_active_players_next_play_waits_for_the_chain_unless_they_say_respond():
    for verb, stamina in (("play", 18), ("respond", 16)):
        game = Table(ana=["Kennel Mastiff"], honor=2).play("Ana: attack Kennel Mastiff -> Ben")
        assert game.play(f"Ana: {verb} Sound the Charge")["Ben"]["stamina"] == stamina


def test_a_play_that_can_only_be_a_response_is_taken_as_one():
    game = Table(ana=[ELITE, "Smoke Flask"]).play(f"Ana: attack {ELITE} -> Ben")
    game.play(f"Ana: use Smoke Flask -> {ELITE}")
    assert game.referee.steps[-1].line == f"Ana: respond Smoke Flask -> {ELITE}"


def test_after_an_end_the_next_player_speaks_in_their_own_turn():
    game = Table(ben=["Priest of Cthulu"]).play("Ana: end", "Ben: use Priest of Cthulu")
    assert (game.state.values["active"], game["Ben"]["chaos"]) == (1, 1)


def test_of_namesakes_a_response_means_the_one_under_attack():
    game = Table(ana=["Bloodclaw Succubus"], ben=[SPEARMAN] * 2, honor=1)
    game.play(f"Ana: attack Bloodclaw Succubus -> {SPEARMAN}#2")
    game.play(f"Ben: respond with Desperate Defense -> {SPEARMAN}")
    assert game.zone("Ben", "field") == [SPEARMAN] * 2


def test_a_needless_pass_or_end_changes_nothing():
    game = Table().play("Ben: pass", "Ana: end", "Ana: end", "Ana: end now", "Ana: end")
    assert (game.state.values["turn"], len(game.referee.steps)) == (2, 2)


def test_a_record_may_leave_out_an_end_but_a_live_table_may_not():
    assert Table().play("Ben: deploy Gold Coffer").state.values["turn"] == 2
    refusal = Table(live=True).refuses("Ben: deploy Gold Coffer", "turn")
    assert refusal.message == "It is Ana's turn, not Ben's."


def test_a_seat_that_passes_for_the_turn_is_asked_only_to_defend():
    game = Table(ana=[ELITE], ben=["Kennel Mastiff"])
    assert strictly(game, "Ben: pass turn", "Ana: next", "Ana: next") == ["Ana"]
    assert strictly(game, f"Ana: attack {ELITE} -> Kennel Mastiff", "Ana: pass") == ["Ben"]
    assert strictly(game, "Ben: pass", "Ana: end", "Ben: next") == ["Ana"]


def test_the_table_lights_the_moves_of_later_phases_and_of_other_seats():
    game = Table(ana=[ELITE], ben=["Wind Caller"], honor=1)
    lit, likely = table_move_options(game.referee.rules, game.referee.state, {})
    assert likely == 0
    assert {offer.line for offer in lit} == {
        "Ana: next",
        f"Ana: attack {ELITE} -> Wind Caller",
        "Ana: end now",
        "Ben: respond Wind Caller -> Wind Caller",
    }


@pytest.mark.parametrize("live", [False, True])
@pytest.mark.parametrize("last", ["Ana: end", "Ana: end now", "Ben: pass", "Ana: pass"])
def test_a_winning_attack_waits_for_a_response_and_an_end_shows_that_none_came(live, last):
    game = Table(ana=[ELITE], live=live).play("Ana: adjust Ben -> stamina 2")
    assert game.play(f"Ana: attack {ELITE} -> Ben").referee.state.outcome is None
    assert game.play(last).state.outcome.winners == (0,)
    record = Transcript(GAME, game.state.setup, game.referee.steps).write()
    assert judge_record(record, lambda game: MemoryCatalog()).referee.steps == game.referee.steps
