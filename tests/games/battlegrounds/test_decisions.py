"""What the table asks in a position."""

from games.battlegrounds.game import GAME
from games.core.prompts import build_prompt
from games.core.referee import Referee
from games.core.views import table_move_options
from tests.games.battlegrounds.table import Table

SPEARMAN = "Levy Spearman"


def prompt(game):
    return build_prompt(GAME.rules, game.referee.state, range(4), [])


def choices(game):
    return {choice.label: choice for choice in prompt(game).choices if not choice.rare}


def test_what_is_asked_after_the_passes_is_offered_at_once():
    game = Table(ana=["Elite Succubus"], ben=["Guardian Wraith"], honor=2, live=True)
    game.play(
        "Ana: adjust Guardian Wraith -> damage 1", "Ana: attack Elite Succubus -> Guardian Wraith"
    )
    assert list(choices(game)) == [
        "Defend", "Revive Guardian Wraith (2 honor)", "Respond", "No response",
    ]  # fmt: skip
    assert prompt(game).sentence == "Anyone may respond to Elite Succubus’s attack."
    assert prompt(game).outlook.endswith("Ben must revive Guardian Wraith, or pass.")
    game.play(choices(game)["Revive Guardian Wraith (2 honor)"].line)
    assert (game["Guardian Wraith"]["damage"], game["Ben"]["honor"]) == (0, 0)


def test_no_response_is_one_tap_for_any_number_of_seats():
    game = Table(cleo=[], honor=2, live=True).play("Ana: play Tithe of Blood")
    game.play(choices(game)["No response"].line)
    assert [seat.values["stamina"] for seat in game.referee.state.seats] == [20, 18, 18]
    assert game.referee.state.values["chain"] == ()


def test_namesakes_are_tapped_by_their_numbers_on_the_board_while_one_is_about_to_fall():
    game = Table(ana=["Bloodclaw Succubus", "Elite Succubus"], ben=[SPEARMAN] * 3, live=True)
    game.play(f"Ana: attack Bloodclaw Succubus -> Ben/{SPEARMAN}#1")
    lit, _ = table_move_options(GAME.rules, game.referee.state, {})
    lines = {offer.target: offer.line for offer in lit if offer.verb == "attack"}
    assert list(lines) == [f"Ben/{SPEARMAN}#2", f"Ben/{SPEARMAN}#3"]
    game.play(lines[f"Ben/{SPEARMAN}#2"])
    assert [piece.values["damage"] for piece in game.state.seats[1].zones["field"].pieces] == [2, 0]


def test_a_stable_reference_keeps_its_meaning_when_a_namesake_falls():
    game = Table(ana=["Bloodclaw Succubus", "Elite Succubus"], ben=[SPEARMAN] * 3, live=True)
    first, second, third = game.state.seats[1].zones["field"].pieces
    game.play(f"Ana: attack Bloodclaw Succubus -> {SPEARMAN}@{first.id}")
    game.play(choices(game)["No response"].line, "Ben: pass")
    refusal = game.refuses(f"Ana: attack Elite Succubus -> {SPEARMAN}@{first.id}")
    assert str(refusal) == "That Levy Spearman is not in play."
    game.refuses(f"Ana: attack Elite Succubus -> Elite Succubus@{second.id}")
    game.play(f"Ana: attack Elite Succubus -> {SPEARMAN}@{second.id}")
    left = {piece.id: piece.values["damage"] for piece in game.state.seats[1].zones["field"].pieces}
    assert left == {second.id: 2, third.id: 0}


def test_the_pass_that_ends_a_won_game_is_automatic():
    game = Table(ana=["Elite Succubus"], live=True)
    game.play("Ana: adjust Ben -> stamina 1", "Ana: attack Elite Succubus -> Ben")
    last = choices(game)["No response: end the game"]
    assert last.automatic
    assert game.play(last.line).referee.state.outcome is not None


def test_online_only_the_winners_own_pass_is_automatic():
    game, catalog = Table(), GAME.samples.catalog
    decks = [["Elite Succubus"] * 40, [SPEARMAN] * 40]
    game.referee = Referee.begin(
        GAME, GAME.set_up(["Ana", "Ben"], catalog, seed="1", decks=decks), catalog
    )
    game.play("Ana: move Elite Succubus from deck -> field", "Ana: adjust Ben -> stamina 1")
    game.play("Ana: attack Elite Succubus -> Ben")
    assert (choices(game)["Pass"].seat, choices(game)["Pass"].automatic) == (1, False)
    game.play("Ben: pass")
    assert (choices(game)["Pass"].seat, choices(game)["Pass"].automatic) == (0, True)
