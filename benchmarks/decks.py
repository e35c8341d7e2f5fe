"""A change to a deck, and the builder's search, with 30,000 cards in the database.

    python -m benchmarks.decks

Each request goes through the whole of Django, from its middleware to the rendered answer, on a new
SQLite file that is written as the hall writes it. With DATABASE_URL it is a new PostgreSQL
database. The deck has 40 names, and one of them is no card's, so each answer has suggestions too.
"""

import argparse
import sys
from collections.abc import Callable
from random import Random
from statistics import median

from benchmarks.scratch import FOLDER

# isort: split
from django.core.management import call_command
from django.db import connection

from accounts.actors import Actor
from accounts.models import User
from benchmarks.cards import invent_names
from benchmarks.timing import percentile, time_call
from decks.services.decks import create_deck
from games.registry import get_game
from tests.fixtures.people import client_for

TARGET_MS = 50


def import_cards(count: int, chance: Random) -> list[str]:
    names = invent_names(count, chance)
    rows = (
        f"{name},creature,{chance.choice(['common', 'rare'])},{chance.randrange(9)},2,2,"
        f"On summon: Deal {chance.randint(1, 4)} damage to target creature."
        for name in names
    )
    sheet = FOLDER / "cards.csv"
    sheet.write_text("\n".join(["name,type,rarity,cost,attack,defense,text", *rows]))
    call_command("cards_import", sheet, "--game", "mythrel", "--set", "BIG")
    return names


def time_requests(label: str, request: Callable[[], int], times: int) -> float:
    """Print a row of times for a request, and return their 95th percentile."""
    statuses, taken, worked = zip(*(time_call(request) for _ in range(times)), strict=True)
    if set(statuses) != {200}:
        sys.exit(f"{label}: the hall answered {set(statuses)}.")
    p95, cpu_p95 = percentile(taken, 95), percentile(worked, 95)
    print(f"{label:<28} {median(taken):>9.1f} {p95:>9.1f} {max(taken):>9.1f} {cpu_p95:>11.1f}")
    return p95


class DeckEditor:
    def __init__(self, names: list[str], chance: Random) -> None:
        ana = Actor.of(User.objects.create_user("Ana").player)
        self.names, self.chance, self.client = names, chance, client_for(ana)
        self.held = dict.fromkeys([*names[:39], names[39][:-1]], 1)
        text = "\n".join(f"1 {name}" for name in self.held)
        self.deck = create_deck(get_game("mythrel"), "", text, by=ana).deck
        self.revision = self.deck.revision

    def change(self, url: str) -> int:
        name = self.chance.choice(list(self.held))
        self.held[name] = (self.held[name] + 1) % 6
        body = {"revision": self.revision, "changes": [{"name": name, "count": self.held[name]}]}
        self.revision += 1
        return self.client.post(url.format(self.deck.pk), body, "application/json").status_code

    def search(self) -> int:
        typed = self.chance.choice(self.names)[: self.chance.randint(1, 12)]
        return self.client.get("/decks/find/mythrel/", {"q": typed}).status_code


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--cards", type=int, default=30_000)
    parser.add_argument("--requests", type=int, default=300)
    options, chance = parser.parse_args(), Random(1)
    player = DeckEditor(import_cards(options.cards, chance), chance)
    requests = {
        "a change, in the builder": lambda: player.change("/decks/{}/build/change/"),
        "a change, through the API": lambda: player.change("/api/v1/decks/{}/changes/"),
        "a search, in the builder": player.search,
    }
    print(f"{connection.vendor:<28} median ms    p95 ms  worst ms  p95 CPU ms")
    p95 = {
        label: time_requests(label, request, options.requests)
        for label, request in requests.items()
    }
    player.deck.refresh_from_db()
    if {line.name: line.count for line in player.deck.entries} != {
        name: count for name, count in player.held.items() if count
    }:
        sys.exit("The stored deck is not the one that was built.")
    if missed := [label for label, ms in p95.items() if ms >= TARGET_MS]:
        sys.exit(f"Missed {TARGET_MS} ms: {'; '.join(missed)}.")
    print("Every target is met.")


if __name__ == "__main__":
    main()
