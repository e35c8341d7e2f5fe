"""The rules pages of MYTH, Challenge and MON say what the games do."""

import re
from pathlib import Path

import pytest

from games.core.judging import judge_record
from games.registry import get_game

pytestmark = pytest.mark.parametrize("key", ["myth", "challenge", "mon"])


def page(key):
    return (Path(__file__).parents[2] / "docs" / "games" / f"{key}.md").read_text(encoding="utf-8")


def test_its_example_record_is_legal(key):
    (record,) = re.findall(r"```\n(Game:.*?)```", page(key), re.DOTALL)
    judged = judge_record(record, lambda game: game.samples.catalog)
    assert (judged.refusal, judged.referee.game.key) == (None, key)


def test_it_lists_every_option_with_its_values_and_every_column(key):
    game, text = get_game(key), page(key)
    rows = [f"| `{o.key}` | {', '.join(f'`{c}`' for c in o.choices)} |" for o in game.options]
    columns = [f"`{column.name}`" for column in game.schema.columns]
    assert [each for each in rows + columns if each not in text] == []
