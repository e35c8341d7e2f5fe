from concurrent.futures import ThreadPoolExecutor
from threading import Barrier
from time import sleep

import pytest

from server.request_queue import queue_requests


def test_quick_requests_never_overlap():
    inside = []

    def application(number, _):
        inside.append(number)
        sleep(0.002)
        company = len(inside)
        inside.remove(number)
        return company

    served = queue_requests(application, seconds=60)
    with ThreadPoolExecutor(6) as pool:
        assert set(pool.map(served, range(30), [None] * 30)) == {1}


def test_a_slow_request_holds_up_no_other():
    together = Barrier(3)
    served = queue_requests(lambda *_: together.wait(timeout=30), seconds=0.01)
    with ThreadPoolExecutor(3) as pool:
        assert sorted(pool.map(served, range(3), [None] * 3)) == [0, 1, 2]


def test_a_request_that_fails_gives_up_its_turn():
    served = queue_requests(lambda number, _: 1 / number, seconds=30)
    with pytest.raises(ZeroDivisionError):
        served(0, None)
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(served, 1, None).result(timeout=20) == 1
