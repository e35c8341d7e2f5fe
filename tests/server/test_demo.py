import pytest

from games.core.judging import find_first_difference
from games.registry import all_games
from hall.setup import prepare_hall
from matches import engine
from matches.models import MatchGame
from ratings.models import Rating
from server.demo import add_demo
from tests.fixtures.contents import every_row
from tournaments.models import Event

pytestmark = pytest.mark.slow


def test_the_demo_has_a_finished_event_and_a_replay_of_each_game(db, client):
    prepare_hall()
    add_demo()
    statuses = Event.objects.order_by("status").values_list("status", flat=True)
    assert list(statuses.filter(in_series=None)) == ["finished", "finished", "open", "running"]
    assert list(statuses.exclude(in_series=None)) == ["finished"] * 4 + ["open"]
    ladder = Rating.objects.filter(game="mythrel", ladder="events")
    assert sorted(rating.is_resting for rating in ladder) == [False] * 8 + [True] * 2
    games = MatchGame.objects.exclude(leaders=None)
    assert {game.match.game for game in games} == {game.key for game in all_games()}
    for game in games:
        assert find_first_difference(engine.load_transcript(game.match, game)) is None
    shares = client.get("/api/v1/metagame/trends/?game=mythrel").json()["results"]
    assert len({row["archetype"] for row in shares}) == 5
    assert len({row["start"] for row in shares}) >= 4
    assert "Saturday Skirmish" in client.get("/").text

    before = every_row()
    add_demo()
    assert every_row() == before
