"""Every wording that the manual of release 0.1.0 showed keeps its meaning."""

import csv
from pathlib import Path
from random import Random

import pytest

from games.core.cards import MemoryCatalog
from games.core.referee import Referee
from games.core.simulation import MAX_MOVES, play_to_end
from games.registry import get_game
from games.version1.cards import with_old_program

with (Path(__file__).parent / "examples/wordings-0.1.0.csv").open(encoding="utf-8") as file:
    WORDINGS = [tuple(row) for row in csv.reader(file)][1:]


def readings(key, kind, text, name="Circe"):
    """Today's, and that of version 1."""
    game = get_game(key)
    cells = {"name": name, "type": kind, "text": text}
    if key == "myth":
        cells |= {"pantheon": "Greek"} | (
            {} if kind == "leader" else {"character_class": "god", "score": "2"}
        )
    card = game.schema.read_columns(cells)
    return game.schema.compile(card, game.samples.catalog.known_words()), with_old_program(
        game, card
    )


@pytest.mark.parametrize(("key", "kind", "text"), WORDINGS)
def test_it_means_what_it_meant(key, kind, text):
    now, then = readings(key, kind, text)
    assert (now.manual, then.manual) == ("", "")
    assert now.abilities == then.abilities


def spliced_cards(random, count):
    """Those wordings cut and joined at random, on any type of card, as each grammar reads them."""
    texts = [text for key, _, text in WORDINGS if key == "battlegrounds"]
    for number in range(count):
        head, tail = (random.choice(texts).split() for _ in range(2))
        words = head[: random.randint(0, len(head))] + tail[random.randrange(len(tail)) :]
        kind = random.choice(["entity", "armament", "item", "effect", "fortification", "avatar"])
        yield readings("battlegrounds", kind, " ".join(words), f"Card {number}")[number % 2]


def test_any_text_gives_a_card_and_any_that_is_understood_can_be_played():
    game, random = get_game("battlegrounds"), Random(1)
    cards = [each for each in spliced_cards(random, 2500) if not each.manual]
    assert len(cards) > 100
    catalog = MemoryCatalog(cards, behind=game.samples.catalog)
    for number in range(25):
        decks = [
            [each.name for each in random.sample(cards, 24)] + [fort, soldier] * 6
            for fort, soldier in (
                ("Dread Tower", "Priest of Cthulu"),
                ("Market Garrison", "Bridge Warden"),
            )
        ]
        setup = game.set_up(["Ana", "Ben"], catalog, seed=str(number), decks=decks)
        assert (
            play_to_end(game.rules, Referee.begin(game, setup, catalog).state, random) < MAX_MOVES
        )
