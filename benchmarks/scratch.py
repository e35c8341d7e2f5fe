"""Importing this sets Django up on a hall that is thrown away. Import it before any model.

The database is a new SQLite file, or a new one on the PostgreSQL server that DATABASE_URL names.
"""

import atexit
import os
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

import django
import psycopg
from django.core.management import call_command

#: As it was before the scratch hall's settings went in.
ENVIRONMENT = dict(os.environ)
_folder = tempfile.TemporaryDirectory(prefix="mythhall-benchmark-")
FOLDER = Path(_folder.name)


def _administer(server: str, statement: str) -> None:
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(statement)


if (_server := os.environ.get("DATABASE_URL", "")).startswith("postgres"):
    _name = f"mythhall_benchmark_{os.getpid()}"
    _administer(_server, f"CREATE DATABASE {_name}")
    atexit.register(_administer, _server, f"DROP DATABASE {_name} WITH (FORCE)")
    os.environ["DATABASE_URL"] = urlsplit(_server)._replace(path=f"/{_name}").geturl()

os.environ |= {"MYTHHALL_DATA": str(FOLDER), "DJANGO_SETTINGS_MODULE": "config.settings"}
django.setup()
call_command("setup", verbosity=0)
