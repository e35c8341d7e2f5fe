"""A web process's connections to PostgreSQL, which its threads share through psycopg's pool.

Commands and workers connect directly. They close their connection when they are done, and a pool
would hide from them why the database cannot be reached.
"""

from django.db import connection


def pool_connections(most: int) -> None:
    """Call this before the process first connects."""
    if connection.vendor == "postgresql":
        # A pool waits longer after each failure to connect, so it is told to start again soon.
        pool = {
            "min_size": 1,
            "max_size": most,
            "max_idle": 30,
            "timeout": 3,
            "reconnect_timeout": 1,
        }
        connection.settings_dict["CONN_MAX_AGE"] = 0
        # The threshold lets PostgreSQL keep the plans of `hall/prepared.py`.
        connection.settings_dict["OPTIONS"] |= {"pool": pool, "prepare_threshold": 1}
