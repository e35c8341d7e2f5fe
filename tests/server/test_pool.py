from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import close_old_connections, connection

from server.pool import pool_connections

pytestmark = [pytest.mark.postgres, pytest.mark.django_db]


def test_many_threads_share_few_connections(monkeypatch):
    def request(_):
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_backend_pid(), pg_sleep(0.01)")
            pid, _ = cursor.fetchone()
        close_old_connections()  # as Django does when a request ends
        return pid

    monkeypatch.setitem(
        connection.settings_dict, "OPTIONS", {**connection.settings_dict["OPTIONS"]}
    )
    pool_connections(2)
    try:
        with ThreadPoolExecutor(8) as threads:
            assert len(set(threads.map(request, range(24)))) <= 2
    finally:
        connection.close_pool()
