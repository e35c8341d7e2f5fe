"""Mythrel's and Battlegrounds' deck rules, with no database."""

import csv
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.battlegrounds.terms import MAGIC
from games.core.decks import CASUAL, TOURNAMENT, ResolvedLine
from games.registry import get_game
from tests.decks.conftest import EXAMPLES


class Box:
    """A game's example and sample cards. Unknown names fill a deck up to its size."""

    def __init__(self, key):
        game = get_game(key)
        self.rules, self.samples = game.deck_rules, game.samples
        with (EXAMPLES / f"{key}-cards.csv").open(encoding="utf-8") as file:
            rows = list(csv.DictReader(file))
        self.cards = {
            card.name: (card, printing) for card, printing in game.samples.printings[::-1]
        }
        self.cards |= {
            row["name"]: (game.schema.read(row), game.schema.read_printing(row, "EX1"))
            for row in rows
        }

    def line(self, text):
        count, name = text.removeprefix("SB: ").split(" ", 1)
        card, printing = self.cards[name]
        return ResolvedLine(name, int(count), text.startswith("SB:"), card, [printing])

    def judge(self, *texts, size=None, format=TOURNAMENT):
        lines = [self.line(text) for text in texts]
        held = sum(line.count for line in lines if not line.sideboard)
        wanted = self.rules.least_cards if size is None else size
        fillers = [ResolvedLine(f"Filler {n}", 1) for n in range(wanted - held)]
        return self.rules.judge(lines + fillers, format)

    def problems(self, *texts, **options):
        return [p for p in self.judge(*texts, **options).problems if p.rule != "unknown-card"]

    def broken(self, *texts, **options):
        return [(problem.rule, *problem.cards) for problem in self.problems(*texts, **options)]


MYTHREL, BATTLEGROUNDS = Box("mythrel"), Box("battlegrounds")


@pytest.mark.parametrize(
    ("box", "size", "fix"),
    [
        (MYTHREL, 24, "Add 1."), (MYTHREL, 25, None), (MYTHREL, 40, None),
        (MYTHREL, 42, "Remove 2."), (BATTLEGROUNDS, 39, "Add 1."), (BATTLEGROUNDS, 40, None),
        (BATTLEGROUNDS, 41, "Remove 1."),
    ],
)  # fmt: skip
def test_a_deck_has_its_games_size(box, size, fix):
    found = [(problem.rule, problem.fix) for problem in box.problems(size=size)]
    assert found == ([("deck-size", fix)] if fix else [])


@pytest.mark.parametrize(
    ("lines", "broken"),
    [
        (["4 Spark", "1 Sky Tyrant", "1 Hollow King", "2 Twin Wyrm", "1 Pact Fiend"], []),
        (["SB: 1 Spark"], [("sideboard-size",)]),
        (["5 Spark"], [("copy-limit", "Spark")]),
        (["3 Spark", "1 Cinder Pup", "2 Spark"], [("copy-limit", "Spark")]),
        (["2 Sky Tyrant"], [("rarity-limit", "Sky Tyrant")]),
        (["2 Hollow King"], [("rarity-limit", "Hollow King")]),
        (["3 Twin Wyrm"], [("copy-limit", "Twin Wyrm")]),
        (["2 Elysia's Drake", "2 Within Reason"], []),
        (["3 Within Reason"], [("copy-limit", "Within Reason")]),
        (["2 Pact Fiend"], [("life-cost-limit", "Pact Fiend")]),
        (["1 Pact Fiend", "1 Red Bargain"], [("life-cost-limit", "Pact Fiend", "Red Bargain")]),
        (["2 Festival Fox"], [("promo-limit", "Festival Fox")]),
        (["1 Festival Fox", "1 Midsummer Hart"], []),
        (["1 Paper Golem"], [("printing-not-legal", "Paper Golem")]),
        (["1 Clay Understudy"], [("printing-not-legal", "Clay Understudy")]),
    ],
)
def test_each_mythrel_limit_names_the_cards_that_broke_it(lines, broken):
    assert MYTHREL.broken(*lines) == broken
    for problem in MYTHREL.problems(*lines):
        assert all(name in problem.message for name in problem.cards)


def test_every_problem_is_reported_at_once():
    lines = ["5 Spark", "2 Sky Tyrant", "2 Pact Fiend", "2 Festival Fox", "1 Paper Golem"]
    assert {rule for rule, *_ in MYTHREL.broken(*lines, size=12)} == {
        "deck-size", "copy-limit", "rarity-limit", "life-cost-limit", "promo-limit",
        "printing-not-legal",
    }  # fmt: skip


def test_prototypes_and_test_prints_are_for_casual_play():
    assert MYTHREL.broken("4 Paper Golem", "4 Clay Understudy", format=CASUAL) == []


def test_a_format_may_ban_limit_and_count_promos_in_total():
    format = replace(TOURNAMENT, limits={"spark": 0, "unmake": 1}, promos_in_total=1)
    lines = ["1 Spark", "2 Unmake", "1 Festival Fox", "1 Midsummer Hart"]
    assert MYTHREL.broken(*lines, format=format) == [
        ("banned", "Spark"),
        ("copy-limit", "Unmake"),
        ("promo-limit", "Festival Fox", "Midsummer Hart"),
    ]


@pytest.mark.parametrize(
    ("lines", "broken"),
    [
        (["1 Ash Regent", "4 Pit Soldier", "4 Hired Blade", "1 Korva, the Unlit"], []),
        (["SB: 4 Pit Soldier", "SB: 4 Coin Chest", "SB: 2 Last Stand"], []),
        (["SB: 4 Pit Soldier", "SB: 4 Coin Chest", "SB: 3 Last Stand"], [("sideboard-size",)]),
        (["5 Gold Coffer"], [("copy-limit", "Gold Coffer")]),
        (["2 Pit Soldier", "SB: 3 Pit Soldier"], [("copy-limit", "Pit Soldier")]),
        (["1 Korva, the Unlit", "SB: 1 Korva, the Unlit"], [("rarity-limit", "Korva, the Unlit")]),
        (["2 Ash Regent"], [("avatar-limit", "Ash Regent")]),
        (["1 Ash Regent", "SB: 1 Lilith"], [("avatar-limit", "Ash Regent", "Lilith")]),
        (["4 Pit Soldier", "1 Dawn Regent"], [("faction-mix", "Dawn Regent")]),
        (["4 Gate Archer", "SB: 1 Black Keep"], [("faction-mix", "Black Keep")]),
    ],
)
def test_each_battlegrounds_limit_counts_deck_and_sideboard_together(lines, broken):
    assert BATTLEGROUNDS.broken(*lines) == broken


def test_a_limit_says_where_the_copies_are():
    (problem,) = BATTLEGROUNDS.problems("2 Pit Soldier", "SB: 3 Pit Soldier")
    assert problem.message == (
        "5 copies of Pit Soldier (2 in the deck, 3 in the sideboard); the limit is 4."
    )


def advice(*lines):
    return {each.rule for each in BATTLEGROUNDS.judge(*lines).advice}


@pytest.mark.parametrize(
    ("rule", "short", "enough"),
    [
        ("no-avatar", ["SB: 1 Ash Regent"], ["1 Ash Regent"]),
        ("few-fortifications", ["4 Black Keep", "2 Toll House"], ["4 Black Keep", "3 Toll House"]),
        ("few-gold-coffers", ["3 Gold Coffer"], ["4 Gold Coffer"]),
        ("few-armaments", ["4 Pit Soldier", "1 Plain Sword"], ["3 Pit Soldier", "1 Plain Sword"]),
    ],
)
def test_advice_is_given_apart_and_is_never_an_error(rule, short, enough):
    assert rule in advice(*short) - advice(*enough)
    assert BATTLEGROUNDS.broken(*short) == []


def test_a_magic_cost_calls_for_a_mage_and_a_source():
    def costs_magic(card):
        return any(resource in MAGIC for resource, _ in card.price.amounts)

    cards = [card for card, _ in BATTLEGROUNDS.cards.values()]
    spell = next(card for card in cards if costs_magic(card) and "mage" not in card.kinds)
    mage = next(card for card in cards if card.type == "entity" and "mage" in card.kinds)
    assert {"no-mage", "no-magic-source"} <= advice(f"1 {spell.name}")
    assert "no-mage" not in advice(f"1 {spell.name}", f"1 {mage.name}")


@pytest.mark.parametrize("box", [MYTHREL, BATTLEGROUNDS], ids=["mythrel", "battlegrounds"])
@given(st.data())
def test_neither_the_order_of_lines_nor_splitting_them_changes_the_rules_broken(box, data):
    names = data.draw(st.lists(st.sampled_from(sorted(box.cards)), max_size=8))
    counts = [data.draw(st.integers(1, 5)) for _ in names]
    whole = [f"{count} {name}" for name, count in zip(names, counts, strict=True)]
    singly = [f"1 {name}" for name, count in zip(names, counts, strict=True) for _ in range(count)]
    shuffled = data.draw(st.permutations(singly))
    one, other = (sorted(map(sorted, box.broken(*lines))) for lines in (whole, shuffled))
    assert one == other
