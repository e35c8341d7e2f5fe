import gc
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


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="also run the slow tests")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        if "chromium" in item.fixturenames:
            item.add_marker(pytest.mark.browser)
        if not item.get_closest_marker("postgres") and _is_alike_on_both_databases(item):
            item.add_marker(pytest.mark.once)
    if not config.getoption("slow"):
        config.hook.pytest_deselected(items=[item for item in items if _is_slow(item)])
        items[:] = [item for item in items if not _is_slow(item)]


def pytest_collection_finish():
    # Modules and tests last for the whole run, so the collector need not walk them again and again.
    gc.freeze()
    gc.set_threshold(20_000)


def pytest_terminal_summary(terminalreporter, config):
    if not config.getoption("slow"):
        terminalreporter.write_line("The slow tests were left out. Add --slow to run them too.")


def _is_slow(item):
    return any(item.get_closest_marker(name) for name in ("slow", "browser", "needs"))


def _is_alike_on_both_databases(item):
    stores = item.get_closest_marker("django_db") or {"db", "transactional_db"} & {
        *item.fixturenames
    }
    # tests/security/test_odd_values.py opens every route on both databases.
    return not stores or "chromium" in item.fixturenames or item.path.name == "test_pages.py"


def pytest_runtest_setup(item):
    for marker in item.iter_markers("needs"):
        for program in marker.args:
            find_program(program)
    if item.get_closest_marker("postgres") and connection.vendor != "postgresql":
        pytest.skip("needs PostgreSQL: set DATABASE_URL")
