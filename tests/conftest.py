import os
import shutil
from pathlib import Path

import pytest
from django.db import connection
from hypothesis import HealthCheck, settings

pytest_plugins = [
    f"tests.fixtures.{path.stem}"
    for path in sorted(Path(__file__).parent.glob("fixtures/[a-z]*.py"))
]
pytest.register_assert_rewrite(*pytest_plugins)

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=100,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def find_program(*names):
    """The first of these programs on PATH. Without one the test skips, or fails under CI=true."""
    for name in names:
        if path := shutil.which(name):
            return path
    stop = pytest.fail if os.environ.get("CI", "").lower() == "true" else pytest.skip
    return stop(f"needs the program {names[0]}, which is not on PATH")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "visit" in item.fixturenames:
            item.add_marker(pytest.mark.browser)
        if "chromium" in item.fixturenames:
            # A click can race a live page's redraw. The summary names each test that ran twice.
            item.add_marker(pytest.mark.flaky(reruns=1))
        if not item.get_closest_marker("postgres") and _is_alike_on_both_databases(item):
            item.add_marker(pytest.mark.once)


def _is_alike_on_both_databases(item):
    stores = item.get_closest_marker("django_db") or {"db", "transactional_db"} & {
        *item.fixturenames
    }
    return not stores or "chromium" in item.fixturenames


def pytest_runtest_setup(item):
    for marker in item.iter_markers("needs"):
        for program in marker.args:
            find_program(program)
    if item.get_closest_marker("postgres") and connection.vendor != "postgresql":
        pytest.skip("needs PostgreSQL: set DATABASE_URL")
