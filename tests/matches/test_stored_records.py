"""Records that earlier versions exported. Add to `stored/`, and never edit what is there."""

from pathlib import Path

import pytest

from games.core.cards import CardBox
from games.core.judging import judge_record
from games.registry import all_games

STORED = Path(__file__).parent / "stored"
ENDINGS = {
    "mythrel-1": "Ben is out of life: Ana wins.",
    "battlegrounds-1": "Ben has no stamina left: Ana wins.",
    "myth-1": "The game goes to Ben, by 64 health to 59.",
    "challenge-1": "The game goes to Ana, with 33 points.",
    "mon-1": "Ben has no cards left: Ana wins.",
}


@pytest.mark.parametrize("path", sorted(STORED.iterdir()), ids=lambda path: path.stem)
def test_an_old_record_plays_out_as_it_did_with_none_of_the_halls_cards(path):
    hearing = judge_record(path.read_text(encoding="utf-8"), lambda game: CardBox())
    assert (hearing.refusal, hearing.state.ending) == (None, ENDINGS[path.stem])


def test_every_game_has_an_old_record():
    assert {path.stem.rpartition("-")[0] for path in STORED.iterdir()} == {
        game.key for game in all_games()
    }
