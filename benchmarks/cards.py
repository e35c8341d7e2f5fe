"""Importing 30,000 cards, and searching them.

    python -m benchmarks.cards

The import is the real command in a process of its own, timed from start to exit, with that
process's peak memory. Each search goes through the whole of Django, to the rendered page of cards
or the API's JSON. It all runs on a new SQLite file, or in a new database at DATABASE_URL.
"""

import csv
import os
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, product
from pathlib import Path
from random import Random

from benchmarks.scratch import FOLDER

# isort: split
from django.db import connection
from django.test import Client

from accounts.actors import SYSTEM
from benchmarks import read_options
from benchmarks.timing import TIMES_HEADER, print_times, time_call
from cards.models import Card
from cards.services.formats import save_format
from games.registry import get_game
from tests.fixtures.halls import MYTHHALL

MAX_SECONDS, MAX_MB, MAX_MS = 20, 500, 50
SYLLABLES = ["ka", "lor", "mi", "thu", "ven", "sa", "dro", "el", "ni", "gor", "pha", "ru"]
KINDS = ["Drake", "Warden", "Imp", "Hound", "Oracle", "Golem", "Adder", "Knight", "Wisp", "Titan"]
QUERIES = [
    't:creature kw:ward cost<=3 -r:mythical o:"deal"',
    "t:spell (o:draw or o:destroy) cost>1",
    "attack>defense r>=rare",
    "legal:tournament kw:swift",
    "legal:rotating cost<=2",
    "set:big is:manual",
    'o:"no such words"',
    "-t:creature",
]


def invent_names(count: int, chance: Random) -> list[str]:
    words = ["".join(parts).title() for parts in product(SYLLABLES, repeat=4)]
    return chance.sample([f"{word} {kind}" for word in words for kind in KINDS], count)


def write_sheet(path: Path, count: int, chance: Random) -> list[str]:
    """Write Mythrel's samples under new names, so that the text is like a real set's."""
    with get_game("mythrel").samples.sheet.open(encoding="utf-8") as file:
        samples = list(csv.DictReader(file))
    names = invent_names(count, chance)
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(samples[0]))
        writer.writeheader()
        for number, name in enumerate(names, start=1):
            writer.writerow(chance.choice(samples) | {"name": name, "number": number})
    return names


def time_command(*arguments: object) -> tuple[float, float, float]:
    """Run a command, and return its seconds, processor seconds and peak megabytes."""
    start = time.perf_counter()
    process = subprocess.Popen([*MYTHHALL, *map(str, arguments)], stdout=subprocess.DEVNULL)
    _, status, used = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"{arguments[0]} exited with {process.returncode}.")
    megabytes = used.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)
    return time.perf_counter() - start, used.ru_utime + used.ru_stime, megabytes


def make_searches(
    names: list[str], rounds: int, chance: Random
) -> Iterator[tuple[str, dict[str, str]]]:
    for _ in range(rounds):
        name = chance.choice(names)
        yield from (("a name, key by key", {"q": name[:n]}) for n in range(1, 11))
        yield from (("the query language", {"q": query}) for query in QUERIES)
        yield "sorted, or a late page", {"q": "t:creature", "order": "-attack"}
        yield "sorted, or a late page", {"q": "", "page": "100"}
        yield "a typo, with suggestions", {"q": name[:3] + "x" + name[4:]}


def main() -> None:
    options = read_options(__doc__, cards=30_000, rounds=10)
    chance = Random(1)
    sheet = FOLDER / "cards.csv"
    names = write_sheet(sheet, options.cards, chance)
    print(f"{options.cards:,} cards on {connection.vendor}")
    print(f"{'':<34}{'seconds':>9}{'CPU':>9}{'MB':>9}")
    within = True
    for label in ("import", "the same file again"):
        seconds, cpu, mb = time_command("cards_import", sheet, "--game", "mythrel", "--set", "BIG")
        print(f"{label:<34}{seconds:>9.1f}{cpu:>9.1f}{mb:>9.0f}")
        within &= seconds < MAX_SECONDS and mb < MAX_MB
    if Card.objects.filter(sample=False).count() != options.cards:
        sys.exit("Not every card was imported.")
    save_format(get_game("mythrel"), "Rotating", kinds=["standard"], sets=["BIG"], by=SYSTEM)

    print(f"\n{TIMES_HEADER}")
    client = Client(headers={"HX-Request": "true", "HX-Target": "found"})
    asked = list(make_searches(names, options.rounds, chance))
    for where, path in (("page", "/cards/mythrel/"), ("API", "/api/v1/cards/")):
        client.get(path, {"game": "mythrel", "q": "warm"})
        taken = defaultdict(list)
        for kind, query in asked:
            response, *pair = time_call(client.get, path, {"game": "mythrel", **query})
            if response.status_code != 200:
                sys.exit(f"{query}: the hall answered {response.status_code}.")
            taken[kind].append(pair)
        for kind, pairs in taken.items():
            print_times(f"{where}: {kind}", pairs)
        within &= print_times(f"{where}: all", chain(*taken.values())) < MAX_MS
    targets = f"{MAX_SECONDS} s, {MAX_MB} MB and {MAX_MS} ms"
    print(f"\n{'Within' if within else 'Outside'} the targets of {targets}.")
    sys.exit(not within)


if __name__ == "__main__":
    main()
