"""Times the lab's games in this checkout and in another, in turns, by processor time."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent.parent
#: How many times as many games a second this checkout must play.
TARGET = 3
#: The deals in one batch. Short batches share the machine's changes of speed between the two.
BATCH = 10


class Played(NamedTuple):
    seconds: float
    wins: float
    turns: float


@contextmanager
def looping(checkout: Path, *arguments: str) -> Iterator[Callable[[range], Played]]:
    """Yield a function that plays some deals in the checkout."""
    # With -P, the script's own folder does not hide the checkout's packages.
    command = [sys.executable, "-BP", str(HERE / "benchmarks" / "lab_loop.py"), *arguments]
    environment = os.environ | {"PYTHONPATH": str(checkout)}
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env=environment) as child:

        def play(deals: range) -> Played:
            assert child.stdout
            print(deals.start, len(deals), file=child.stdin, flush=True)
            answer = child.stdout.readline() or sys.exit(f"{checkout} could not play these games.")
            return Played(*map(float, answer.split()))

        yield play


def print_row(label: str, batches: Sequence[Played], games: int) -> float:
    """Print one checkout's figures, and return its games a second."""
    seconds, wins, turns = map(sum, zip(*batches, strict=True))
    print(f"{label:<20} {games / seconds:>14.1f} {wins / games:>14.1%} {turns / games:>14.1f}")
    return float(games / seconds)


def compare(other: Path, game: str, deck: int, games: int) -> bool:
    """Print the speed of both checkouts with the other's cards, and return whether it is enough."""
    samples = other / "games" / game / "samples"
    if not 1 <= deck <= len(list(samples.glob("decks/*.txt"))):
        sys.exit(f"{other} has no sample deck {deck} of {game}.")
    if games < 1:
        sys.exit("--games must be at least 1.")
    batches = [range(games)[first : first + BATCH] for first in range(0, games, BATCH)]
    arguments = game, str(samples), str(deck)
    with looping(other, *arguments) as theirs, looping(HERE, *arguments) as ours:
        for play in (theirs, ours):  # A worker is warm for all but the start of a run.
            play(range(games, games + BATCH))
        there, here = zip(*((theirs(deals), ours(deals)) for deals in batches), strict=True)
    print(f"{game:<20} {'games a second':>14} {'the deck won':>14} {'turns a game':>14}")
    before = print_row("the other checkout", there, games)
    times = print_row("this checkout", here, games) / before
    verdict = "met" if times >= TARGET else "missed"
    print(f"This checkout plays {times:.2f} times as fast. The target of {TARGET} is {verdict}.")
    return times >= TARGET
