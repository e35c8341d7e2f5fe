import os

import pytest

from tests.firmware_bridge.simulator import Board, Fingers, compile_harness, compile_sketch
from tests.firmware_bridge.tables import Paired


@pytest.fixture(scope="session")
def compiled(tmp_path_factory):
    """The harness and the sketch's binary, built once for a run and all its workers."""
    fcntl = pytest.importorskip("fcntl")
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "sketch"
    folder.mkdir(exist_ok=True)
    with (folder / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / "board").exists():
            compile_sketch(folder / "uno")
            compile_harness(folder)
    return folder / "board", folder / "uno" / "myth_counter.ino.elf"


@pytest.fixture
def board(compiled, tmp_path):
    board = Board(*compiled, tmp_path)
    yield board
    board.unplug()


@pytest.fixture
def fingers():
    return Fingers()


@pytest.fixture
def table(playing, ana, ben):
    return playing("myth", ana, ben)


@pytest.fixture
def anas(table, ana):
    """Ana's board, paired through a bridge."""
    return Paired(table, 0, ana)


@pytest.fixture
def bens(table, ben):
    return Paired(table, 1, ben)
