"""The real server, with its worker, beat and heavy process."""

import re

import pytest

from tests.fixtures.halls import Hall, eventually

pytestmark = pytest.mark.slow

DEAL = """
from accounts.actors import Actor
from accounts.services.players import get_or_create_players
from games.registry import get_game
from realms.services.queue import join_queue
game = get_game("mythrel")
for player in get_or_create_players(["Ana", "Ben"]):
    join_queue(game, game.realms[1], by=Actor.of(player))
from django.utils import timezone
from realms.models import MatchClock
MatchClock.objects.update(due_at=timezone.now())
"""


def test_a_clock_that_ran_out_while_the_hall_was_off_is_kept_and_a_bot_answers(tmp_path):
    hall = Hall(tmp_path)
    assert hall.run("setup").exit == hall.run("shell", "-c", DEAL).exit == 0
    with hall.serving():
        eventually(lambda: hall.ask("/matches/1/table/").text.count("Time ran out") == 2)
        assert hall.json("/api/v1/matches/1/table/")["seconds_left"] > 0

        hall.ask("/")
        table = hall.ask("/online/mythrel/learn/", {"go": "on"}).headers["Location"]
        eventually(lambda: re.search("Pip the Bot (keeps|takes a mull)", hall.ask(table).text))
    assert "Traceback" not in hall.said
