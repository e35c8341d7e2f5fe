"""Swiss pairing beside swisspair and networkx, and standings for a large event.

    pip install swisspair networkx
    python -m benchmarks.pairing

Each size plays one event through, and all three programs pair the same rounds. A time is the
least of a few runs, and the table gives its mean over the rounds and its worst. networkx matches
the complete graph, which takes minutes a round at 1,024 players and hours at 4,096. So it runs in
a child process, from the last round back, until its share of `--patience` is spent.
"""

import argparse
import multiprocessing
import sys
import time
from itertools import combinations
from random import Random
from statistics import mean

import networkx
import swisspair

from tournaments.pairing import Entrant, TableRules, default_rounds, pair_swiss
from tournaments.standings import TableResult, compute_standings

SCORES = [(2, 0), (2, 1), (1, 2), (0, 2), (1, 1)]
ODDS = [27, 20, 20, 27, 6]
REPEATS = 5

Tables = list[tuple[int, ...]]


def with_mythhall(field: list[Entrant]) -> tuple[float, Tables]:
    start = time.perf_counter()
    pairing = pair_swiss(field, TableRules(), seed=1)
    return time.perf_counter() - start, [table.entries for table in pairing.tables]


def with_swisspair(field: list[Entrant]) -> tuple[float, Tables]:
    players = [
        swisspair.Player(str(e.id), e.points, rank, not e.byes, set(map(str, e.met)))
        for rank, e in enumerate(field, 1)
    ]
    start = time.perf_counter()
    matches = swisspair.create_matches(players)
    return time.perf_counter() - start, [(int(m.p1.id), int(m.p2.id)) for m in matches if m.p2]


def with_networkx(field: list[Entrant]) -> tuple[float, Tables]:
    start = time.perf_counter()
    graph = networkx.Graph()
    graph.add_weighted_edges_from(
        (one.id, other.id, (one.points - other.points) ** 2)
        for one, other in combinations(field, 2)
        if other.id not in one.met
    )
    tables = list(networkx.min_weight_matching(graph))
    return time.perf_counter() - start, tables


def sum_of_squares(field: list[Entrant], tables: Tables) -> int:
    by_id = {entrant.id: entrant for entrant in field}
    if sorted(entry for table in tables for entry in table) != sorted(by_id):
        sys.exit("A pairing does not seat everyone once.")
    if any(other in by_id[one].met for one, other in tables):
        sys.exit("A pairing has a rematch.")
    return sum((by_id[one].points - by_id[other].points) ** 2 for one, other in tables)


def play_event(size: int, rounds: int, seed: int) -> tuple[list[list[Entrant]], list[TableResult]]:
    """Play an event, and return the entrants before each round and every result."""
    chance, balance = Random(seed), [0] * size
    fields, outcomes = [], []
    for number in range(1, rounds + 1):
        ranked = compute_standings(range(size), outcomes)
        fields.append(
            [Entrant(s.entry, s.points, s.opponents, 0, balance[s.entry]) for s in ranked]
        )
        for first, second in with_mythhall(fields[-1])[1]:
            balance[first] += 1
            balance[second] -= 1
            outcomes.append(TableResult(number, (first, second), *chance.choices(SCORES, ODDS)))
    return fields, outcomes


def networkx_within(seconds: float, fields: list[list[Entrant]]) -> dict[int, tuple[float, Tables]]:
    runs, deadline = {}, time.monotonic() + seconds
    with multiprocessing.Pool(1) as pool:
        for at in reversed(range(len(fields))):
            try:
                waiting = pool.apply_async(with_networkx, [fields[at]])
                runs[at] = waiting.get(max(deadline - time.monotonic(), 0))
            except multiprocessing.TimeoutError:
                break
    return runs


def compare(size: int, seed: int, patience: float) -> list[str]:
    """Print the rows for one size of event, and return the targets that were missed."""
    fields, _ = play_event(size, default_rounds(size), seed)
    own, peer = {}, {}
    for at, field in enumerate(fields):
        own[at] = min(with_mythhall(field) for _ in range(REPEATS))
        peer[at] = min(with_swisspair(field) for _ in range(REPEATS))
    programs = {"Mythhall": own, "swisspair": peer}
    if patience:
        programs["networkx"] = networkx_within(patience, fields)
    missed = []
    for name, runs in programs.items():
        if not runs:
            print(f"{size:>7,}  {name:<10} no round in {patience:g} s")
            continue
        times = [1000 * seconds for seconds, _ in runs.values()]
        sums = {at: sum_of_squares(fields[at], tables) for at, (_, tables) in runs.items()}
        gaps = [total - sum_of_squares(fields[at], own[at][1]) for at, total in sums.items()]
        print(
            f"{size:>7,}  {name:<10} {len(runs):>6} {mean(times):>10.1f} {max(times):>10.1f}"
            f" {sum(sums.values()):>8} {sum(gap > 0 for gap in gaps):>6}"
        )
        if min(gaps) < 0:
            missed.append(f"{name} found a smaller sum of squares at {size:,}")
    if size >= 1024 and (slower := [at + 1 for at in own if own[at][0] > peer[at][0]]):
        missed.append(f"slower than swisspair at {size:,}, in rounds {slower}")
    return missed


def time_standings(seed: int) -> list[str]:
    _, outcomes = play_event(4096, 12, seed)
    start = time.perf_counter()
    compute_standings(range(4096), outcomes)
    seconds = time.perf_counter() - start
    print(f"Standings for 4,096 players after 12 rounds: {seconds:.2f} s")
    return [] if seconds < 1 else ["standings took over a second"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--sizes", type=int, nargs="+", default=[64, 256, 1024, 4096], help="even")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--patience", type=float, default=120, help="networkx's seconds a size")
    parser.add_argument("--networkx-up-to", type=int, default=1024, metavar="SIZE")
    options = parser.parse_args()
    print("players  program    rounds    mean ms   worst ms  squares  rounds worse than ours")
    missed = []
    for size in options.sizes:
        patience = options.patience if size <= options.networkx_up_to else 0
        missed += compare(size, options.seed, patience)
    missed += time_standings(options.seed)
    if missed:
        sys.exit(f"Missed: {'; '.join(missed)}.")
    print("Every target is met.")


if __name__ == "__main__":
    main()
