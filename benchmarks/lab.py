"""The lab's games a second with one worker process and with two, and what a run costs others.

    python -m benchmarks.lab [--game mythrel] [--games 600] [--deck 1] [--against CHECKOUT]

Each row is a real `serve`, on a new SQLite file with the embedded broker unless DATABASE_URL and
REDIS_URL say otherwise. It plays a sample deck against every preset, with one seed for all rows,
and is timed from its first batch to its last. The peer is the same games in a plain loop, with no
Celery and no database. A longer run then keeps the workers busy, while a page is asked for and
results are rated one after another.

With --against there is no server. This checkout and the other take turns at the plain loop, in
batches of ten deals, and only processor time counts. Each plays with its own lab's bot. Both have
the other checkout's cards, one of its sample decks against every preset, and the same seeds. The
exit status is 1 unless this checkout is three times as fast.
"""

import asyncio
import sys
import time
from collections.abc import Callable
from io import StringIO
from itertools import count
from pathlib import Path

from benchmarks.scratch import FOLDER
from benchmarks.server import HALL, logged_errors, serving

# isort: split
from django.conf import settings
from django.core.management import call_command

from accounts.actors import Actor
from accounts.models import User
from benchmarks import read_options
from benchmarks.client import Phone
from benchmarks.lab_comparison import compare
from benchmarks.timing import percentile
from decks.services.decks import create_deck
from games.registry import get_game
from lab.experiments.plans import decode_plan
from lab.experiments.playing import play
from lab.experiments.totals import decode_totals
from lab.models import Run
from lab.quotas import MAX_DEALS
from lab.services.runs import cancel_run, start_deck_run
from ratings.models import PendingRating
from tests.fixtures.halls import eventually

PAGES, RESULTS = 100, 20
_pairs = count()


def count_played(run: Run) -> int:
    return Run.objects.values_list("played", flat=True).get(pk=run.pk)


def games_a_second(run: Run) -> float:
    first, began = eventually(lambda: count_played(run), 600), time.perf_counter()
    eventually(lambda: count_played(run) == run.games, 3600)
    return (run.games - first) / (time.perf_counter() - began)


async def time_page() -> float:
    phone, began = Phone(HALL.port), time.perf_counter()
    if (await phone.request("/cards/mythrel/")).status != 200:
        sys.exit("The page failed.")
    phone.close()
    return time.perf_counter() - began


def time_rating() -> float:
    """Store a result, and return the seconds until it is rated."""
    results, pair = FOLDER / "results.csv", next(_pairs)
    results.write_text(f"round,player,opponent,wins,losses,draws\n1,A{pair},B{pair},2,0,0\n")
    call_command("event_import", results, "--game", "mythrel", "--rated", stdout=StringIO())
    began = time.perf_counter()
    while PendingRating.objects.exists():
        time.sleep(0.005)
    return time.perf_counter() - began


def p95_ms(measure: Callable[[], float], times: int) -> float:
    measure()
    return 1000 * percentile((measure() for _ in range(times)), 95)


def print_row(label: str, speed: float | None, *, others: bool = True) -> None:
    measures = [(lambda: asyncio.run(time_page()), PAGES), (time_rating, RESULTS)]
    waits = [p95_ms(*each) for each in measures if others]
    cells = ["" if speed is None else f"{speed:.1f}", *(f"{wait:.0f}" for wait in waits)]
    print(f"{label:<20}", *(f"{cell:>14}" for cell in cells), flush=True)


def main() -> None:
    options = read_options(__doc__, game="mythrel", games=600, against="", deck=1)
    if options.against:
        met = compare(Path(options.against).resolve(), options.game, options.deck, options.games)
        sys.exit(0 if met else 1)
    game, ana = get_game(options.game), Actor.of(User.objects.create_user("Ana").player)
    text = game.samples.decks[options.deck - 1].text
    deck = str(create_deck(game, "", text, by=ana).deck_id)
    settings.LAB_GAMES_A_DAY = 10 * MAX_DEALS
    print(f"{game.name:<20} {'games a second':>14} {'page p95 ms':>14} {'rating p95 ms':>14}")
    runs, speeds = [], []
    for processes in (1, 2):
        HALL.environment["MYTHHALL_HEAVY_PROCESSES"] = str(processes)
        with serving():
            if processes == 1:
                print_row("an idle lab", None)
            busy = start_deck_run(deck, games=MAX_DEALS, by=ana)
            eventually(lambda run=busy: count_played(run) > 50, 600)  # Every worker has started.
            cancel_run(busy.pk, by=ana)
            runs.append(start_deck_run(deck, games=options.games, seed="benchmark", by=ana))
            speeds.append(games_a_second(runs[-1]))
            busy = start_deck_run(deck, games=MAX_DEALS, by=ana)
            print_row(f"{processes} worker process{'es' * (processes > 1)}", speeds[-1])
            cancel_run(busy.pk, by=ana)
            if errors := logged_errors():
                sys.exit(errors[0])
    began = time.perf_counter()
    tally = play(game, decode_plan(game, runs[0].plan.data), range(options.games))
    print_row("a plain loop", options.games / (time.perf_counter() - began), others=False)
    if any(decode_totals(Run.objects.get(pk=run.pk).tally) != tally for run in runs):
        sys.exit("The workers' results are not those of the plain loop.")
    print(f"Two processes play {speeds[1] / speeds[0]:.2f} times as fast, to the same results.")


if __name__ == "__main__":
    main()
