from contextlib import suppress
from queue import Empty

import pytest
from kombu import Connection

from config.celery import app
from server.broker import discard_if_damaged
from tests.fixtures.running import at_once


@pytest.fixture(autouse=True)
def own_file(settings, tmp_path):
    settings.BROKER_FILE = tmp_path / "broker.sqlite3"


def send(*bodies, queue="work"):
    with Connection("embedded://") as broker, broker.SimpleQueue(queue) as line:
        for body in bodies:
            line.put(body)


def take_all():
    taken = []
    with Connection("embedded://") as broker, broker.SimpleQueue("work") as line, suppress(Empty):
        while True:
            message = line.get_nowait()
            message.ack()
            taken.append(message.payload)
    return taken


def test_each_message_goes_to_one_worker_of_its_queue_in_order(db):
    send(*range(200))
    send(-1, queue="other")
    shares = at_once(take_all, take_all, take_all)
    assert sorted(body for share in shares for body in share) == list(range(200))
    assert all(share == sorted(share) for share in shares)


def test_only_a_spoiled_file_is_discarded(settings):
    send(1)
    discard_if_damaged()
    assert take_all() == [1]
    settings.BROKER_FILE.write_bytes(b"not a database" * 100)
    discard_if_damaged()
    send(2)
    assert take_all() == [2]


def test_only_a_task_marked_heavy_goes_to_that_queue():
    app.loader.import_default_modules()
    queues = {name: app.amqp.router.route({}, name)["queue"].name for name in app.tasks}
    assert queues["ratings.tasks.rate"] == "celery"
    assert "heavy" in {queue for name, queue in queues.items() if name.startswith("cards.")}
