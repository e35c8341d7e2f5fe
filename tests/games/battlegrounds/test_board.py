"""What the board is told of a position."""

from games.battlegrounds.game import GAME
from games.battlegrounds.prompts import build_prompt
from games.core.views import table_move_options
from tests.games.battlegrounds.table import Table

SPEARMAN = "Levy Spearman"


def waiting(game):
    return build_prompt(GAME.rules, game.referee.state)


def test_what_is_asked_after_the_passes_is_offered_at_once():
    game = Table(ana=["Elite Succubus"], ben=["Guardian Wraith"], honor=2, live=True)
    game.play(
        "Ana: adjust Guardian Wraith -> damage 1", "Ana: attack Elite Succubus -> Guardian Wraith"
    )
    buttons = {button.label: button.line for button in waiting(game).buttons}
    assert list(buttons) == ["Defend", "Revive Guardian Wraith (2 honor)", "No response"]
    assert waiting(game).outlook[-1] == "Ben must revive Guardian Wraith, or pass."
    game.play(buttons["Revive Guardian Wraith (2 honor)"])
    assert (game["Guardian Wraith"]["damage"], game["Ben"]["honor"]) == (0, 0)


def test_no_response_is_one_tap_for_any_number_of_seats():
    game = Table(cleo=[], honor=2, live=True).play("Ana: play Tithe of Blood")
    game.play(waiting(game).buttons[-1].line)
    assert [seat.values["stamina"] for seat in game.referee.state.seats] == [20, 18, 18]
    assert waiting(game).chain == []


def test_namesakes_are_tapped_by_their_numbers_on_the_board_while_one_is_about_to_fall():
    game = Table(ana=["Bloodclaw Succubus", "Elite Succubus"], ben=[SPEARMAN] * 3, live=True)
    game.play(f"Ana: attack Bloodclaw Succubus -> Ben/{SPEARMAN}#1")
    lit, _ = table_move_options(GAME.rules, game.referee.state, {})
    lines = {offer.target: offer.line for offer in lit if offer.verb == "attack"}
    assert list(lines) == [f"Ben/{SPEARMAN}#2", f"Ben/{SPEARMAN}#3"]
    game.play(lines[f"Ben/{SPEARMAN}#2"])
    assert [piece.values["damage"] for piece in game.state.seats[1].zones["field"].pieces] == [2, 0]


def test_a_winning_attack_says_which_tap_ends_the_game():
    game = Table(ana=["Elite Succubus"], live=True)
    game.play("Ana: adjust Ben -> stamina 1", "Ana: attack Elite Succubus -> Ben")
    last = waiting(game).buttons[-1]
    assert last.label == "No response: end the game"
    game.play(last.line)
    assert game.referee.state.outcome is not None
