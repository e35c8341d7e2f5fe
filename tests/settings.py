"""The real settings, on a data folder that is thrown away."""

import atexit
import os
import shutil
import tempfile

for name in [name for name in os.environ if name.startswith(("MYTHHALL_", "EMAIL_URL"))]:
    del os.environ[name]
os.environ["MYTHHALL_DATA"] = tempfile.mkdtemp(prefix="mythhall-test-")
atexit.register(shutil.rmtree, os.environ["MYTHHALL_DATA"], ignore_errors=True)
# Playwright runs an event loop in the tests' thread, which Django would mistake for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"

from config.settings import *  # noqa: F403
from config.settings import DATA_DIR, DATABASES

DATABASES["default"]["CONN_MAX_AGE"] = 0
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, because threads and child processes share it.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] += "PRAGMA synchronous=OFF;"
# The test database is made by pytest, so commands must not set it up again.
EMBEDDED_DATABASE = False
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True
