"""A change to a deck, and the builder's search, with 30,000 cards in the database.

    python -m benchmarks.decks

Each request goes through the whole of Django, from its middleware to the rendered answer, on a new
SQLite file that is written as the hall writes it. With DATABASE_URL it is a new PostgreSQL
database. The deck has 40 names, and one of them is no card's, so each answer has suggestions too.
"""

import sys
from random import Random

from benchmarks.scratch import FOLDER

# isort: split
from django.core.management import call_command
from django.db import connection

from accounts.actors import Actor
from accounts.models import User
from benchmarks import read_options
from benchmarks.cards import invent_names
from benchmarks.timing import TIMES_HEADER, print_times, time_call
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
    options = read_options(__doc__, cards=30_000, requests=300)
    chance = Random(1)
    player = DeckEditor(import_cards(options.cards, chance), chance)
    requests = {
        "a change, in the builder": lambda: player.change("/decks/{}/build/change/"),
        "a change, through the API": lambda: player.change("/api/v1/decks/{}/changes/"),
        "a search, in the builder": player.search,
    }
    print(f"On {connection.display_name}\n{TIMES_HEADER}")
    missed = []
    for label, request in requests.items():
        calls = [time_call(request) for _ in range(options.requests)]
        if statuses := {status for status, *_ in calls} - {200}:
            sys.exit(f"{label}: the hall answered {statuses}.")
        if print_times(label, (times for _, *times in calls)) >= TARGET_MS:
            missed.append(label)
    player.deck.refresh_from_db()
    if {line.name: line.count for line in player.deck.entries} != {
        name: count for name, count in player.held.items() if count
    }:
        sys.exit("The stored deck is not the one that was built.")
    if missed:
        sys.exit(f"Missed {TARGET_MS} ms: {'; '.join(missed)}.")
    print("Every target is met.")


if __name__ == "__main__":
    main()
