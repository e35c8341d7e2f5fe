"""The real server, worker and beat, on each broker."""

import json
import sqlite3
import sys
from contextlib import closing

import pytest

from tests.fixtures.halls import ROOT, Hall, eventually, listens
from tests.fixtures.people import PASSWORD

EVENT = "round,player,opponent,wins,losses,draws\n1,{0},{1},2,0,0\n"
# Beat sends this sweep only once an hour, so it is the `heavy` queue that clears the attempt.
HEAVY_TASK = """
from accounts.tasks import forget_expired
Attempt.objects.create(key="stale", expires_at="2000-01-01T00:00Z")
forget_expired.apply_async(queue="heavy")
"""


def play(hall, winner, loser):
    results = hall.folder / f"{winner}.csv"
    results.write_text(EVENT.format(winner, loser))
    assert hall.run("event_import", results, "--game", "mythrel", "--rated").exit == 0


def ladder(hall):
    return [row["player"] for row in hall.json("/api/v1/ratings/?game=mythrel")["results"]]


def become_administrator(hall):
    hall.ask(hall.first_link)
    login = {"name": "Ada", "password": PASSWORD, "email": "ada@example.org"}
    assert hall.ask(hall.first_link, login).status == 302
    assert hall.ask("/admin/").status == 200
    assert hall.ask(hall.first_link).status == 403


def stale_attempts(hall):
    with closing(sqlite3.connect(hall.data / "mythhall.sqlite3")) as file:
        return file.execute("SELECT 1 FROM accounts_attempt WHERE key = 'stale'").fetchall()


def test_one_command_opens_a_hall_that_rates_backs_up_and_ends_whole(tmp_path):
    hall = Hall(tmp_path / "Zoë's 100% hall")
    (hall.folder / "config.py").write_text("raise SystemExit('a stray module was imported')")
    with hall.serving() as server:
        become_administrator(hall)
        for path in ("/", "/static/css/hall.css", "/games/mythrel/", "/cards/", "/api/v1/schema/"):
            assert hall.ask(path).status == 200, path
        assert hall.json("/api/v1/cards/?game=mythrel")["count"] >= 80

        play(hall, "Ana", "Ben")
        assert eventually(lambda: ladder(hall)) == ["Ana", "Ben"]
        assert hall.json("/healthz")["status"] == "ok"

        assert hall.run("shell", "-c", HEAVY_TASK).exit == 0
        eventually(lambda: not stale_attempts(hall))

        assert hall.run("backup", "hall.zip").exit == 0
        refused = hall.run("restore", "hall.zip", "--replace")
        assert (refused.exit, "Close `serve`" in refused.err) == (2, True)

        assert '"level"' not in hall.said, "nothing above deserves a warning"
        server.kill()
        eventually(lambda: not listens(hall.port))
    written = {path.name for path in hall.folder.iterdir()}
    assert written == {"Ana.csv", "config.py", "data", "hall.zip", "serve.log"}


@pytest.mark.postgres
def test_production_takes_results_with_redis_down_and_then_catches_up(
    tmp_path, empty_postgresql, redis
):
    hall = Hall(
        tmp_path,
        DATABASE_URL=empty_postgresql,
        REDIS_URL=redis.url,
        MYTHHALL_URL="https://hall.example",
        MYTHHALL_WEB_PROCESSES="2",
    )
    celery = [sys.executable, "-m", "celery", "--workdir", ROOT, "-A", "config"]
    with (
        hall.serving("--web-only"),
        hall.running([*celery, "worker", "-Q", "celery,heavy", "-c", "2"], tmp_path / "worker.log"),
        hall.running([*celery, "beat"], tmp_path / "beat.log"),
    ):
        assert hall.ask("/cards/").headers["Location"] == "https://hall.example/cards/"
        # What a TLS proxy and the browser behind it send.
        hall.headers = {
            "Host": "hall.example",
            "Origin": "https://hall.example",
            "X-Forwarded-Proto": "https",
        }
        become_administrator(hall)
        play(hall, "Ana", "Ben")
        eventually(lambda: ladder(hall))

        redis.stop()
        play(hall, "Cleo", "Dev")
        health = hall.json("/healthz")
        assert (health["status"], health["broker"]) == ("degraded", "down")
        assert health["oldest_owed_seconds"] > 0
        redis.start()
        eventually(lambda: len(ladder(hall)) == 4)
        assert hall.json("/healthz")["status"] == "ok"

    logged = [json.loads(line) for line in hall.said.splitlines() if line.startswith("{")]
    assert "/link/first/<slug:secret>/" in {line.get("route") for line in logged}
    assert hall.first_link not in str(logged)
