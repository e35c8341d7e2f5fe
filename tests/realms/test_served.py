"""The real server, with its worker, beat and heavy process."""

import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.fixtures.halls import eventually

pytestmark = [
    pytest.mark.needs("gcc"),
    pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's LD_PRELOAD"),
]

DEAL = """
from accounts.actors import Actor
from accounts.services.players import get_or_create_players
from games.registry import get_game
from realms.services.queue import join_queue
game = get_game("mythrel")
for player in get_or_create_players(["Ana", "Ben"]):
    join_queue(game, game.realms[1], by=Actor.of(player))
from datetime import timedelta
from hall import steady
from realms.models import MatchClock
MatchClock.objects.update(due_at=steady.now(), set_at=steady.now() - timedelta(seconds=30))
"""


def run_the_clock_out(hall):
    with closing(sqlite3.connect(hall.data / "mythhall.sqlite3", isolation_level=None)) as file:
        file.execute("UPDATE realms_matchclock SET due_at = '2000-01-01', set_at = '2999-01-01'")


def test_clocks_outlast_a_stop_and_a_change_of_the_wall_clock_and_a_bot_answers(tmp_path, hall):
    library, offset = tmp_path / "wall_clock.so", tmp_path / "offset"
    source = Path(__file__).with_name("wall_clock.c")
    subprocess.run(["gcc", "-shared", "-fPIC", "-o", library, source], check=True)
    hall.environment |= {"LD_PRELOAD": str(library), "CLOCK_OFFSET": str(offset)}
    assert hall.run("shell", "-c", DEAL).exit == 0

    def seconds_left():
        return hall.json("/api/v1/matches/1/table/")["seconds_left"]

    def timeouts():
        return hall.ask("/matches/1/table/").text.count("Time ran out")

    with hall.serving():
        eventually(lambda: seconds_left() > 0)
        assert timeouts() == 0
        for seconds, count in ((86400, 2), (-3600, 3)):
            offset.write_text(str(seconds))
            assert 0 < seconds_left() <= 60
            run_the_clock_out(hall)
            eventually(lambda count=count: timeouts() == count)

        hall.ask("/")
        table = hall.ask("/online/mythrel/practice/", {"go": "on"}).headers["Location"]
        eventually(lambda: re.search("Pip the Bot (keeps|takes a mull)", hall.ask(table).text))
    assert "Traceback" not in hall.said
