"""The skeleton in docs/adding-a-game.md is a whole game, and `check` names what a game lacks."""

import re
import sys
from importlib import import_module
from pathlib import Path

import pytest
from django.core.checks import run_checks
from django.core.management import call_command
from django.template import Context, Template

import games
from games.core.views import ALL_SEEING, build_view
from matches.board.layout import Board
from tests.games import test_overrides, test_presets, test_random_play

PAGE = (Path(__file__).parents[2] / "docs/adding-a-game.md").read_text(encoding="utf-8")
FILES = dict(re.findall(r"^`(\S+)`\n\n```\w+\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL))


@pytest.fixture
def game(tmp_path, monkeypatch):
    for name, text in FILES.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    monkeypatch.setattr(games, "__path__", [*games.__path__, str(tmp_path / "games")])
    game = import_module("games.example.game").GAME
    for module in ("games.registry", "hall.checks"):
        monkeypatch.setattr(f"{module}.all_games", lambda: (game,))
    yield game
    for name in [name for name in sys.modules if name.startswith("games.example")]:
        del sys.modules[name]


def test_every_block_of_python_is_a_file_of_the_skeleton():
    assert PAGE.count("```python") == sum(name.endswith(".py") for name in FILES)


@pytest.mark.parametrize("name", [n for n in vars(test_random_play) if n.startswith("test_")])
def test_the_skeleton_passes_the_random_play_tests(game, name):
    getattr(test_random_play, name)(test_random_play.Variant(game, 2, {}))


def test_the_skeleton_has_a_legal_deck_and_survives_a_judge(game):
    test_presets.test_every_preset_is_legal(game)
    test_overrides.test_an_overruled_game_can_be_played_to_its_end(game)


def test_the_skeletons_board_draws_both_hands(game, db):
    referee, _ = next(test_random_play.Variant(game, 2, {}).referees(1))
    view = build_view(game.rules, referee.state, ALL_SEEING)
    drawn = Board(game, view, 0, live=True, ids=True, backs=["", ""])
    context = Context({"board": drawn, "game": game, "view": view})
    html = Template(FILES["templates/matches/boards/example.html"]).render(context)
    assert html.count('aria-label="Pebble, 1"') == html.count('data-name="Pebble"') > 0
    assert html.count('data-verb="play"') == 6


def missing_files():
    return [error.msg for error in run_checks() if error.id == "hall.E001"]


def test_no_game_lacks_a_file():
    assert missing_files() == []


@pytest.mark.parametrize("name", [name for name in FILES if not name.endswith(".py")])
def test_check_names_a_missing_file(game, name, tmp_path, settings):
    settings.BASE_DIR = tmp_path
    path = tmp_path / name
    path.unlink()
    [message] = missing_files()
    assert str(path.parent if path.suffix == ".txt" else path) in message


def test_the_pages_commands_play_and_judge_the_skeleton(game, db, tmp_path, capsys):
    for line in re.findall(r"`python manage\.py (match_.*?)`", PAGE):
        call_command(*(word.replace("/tmp", str(tmp_path)) for word in line.split()))
    assert "example-1.match: legal." in capsys.readouterr().out
