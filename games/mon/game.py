from collections import Counter
from collections.abc import Mapping

from games.core.cards import Catalog
from games.core.game import BadSetup, Game, Option
from games.core.setup import Setup
from games.mon.advice import MonAdvice
from games.mon.cards import JOKER, MonCard, MonSchema
from games.mon.lesson import LESSON
from games.mon.looks import MonLooks
from games.mon.named_cards import NAMED_CARDS
from games.mon.position import HAND
from games.mon.rules import MonRules

DECK = 54
#: Two hands, and two dice for each battle of a round.
LEAST_CARDS = 4 * HAND


class Mon(Game[MonCard]):
    key = "mon"
    name = "MON: Anarchy Phantasy"
    blurb = "Fight with sword or candle, draw your dice from the pile, and beware the undead."
    sort_order = 5
    schema = MonSchema()
    named_cards = NAMED_CARDS
    rules = MonRules()
    looks = MonLooks()
    advice = MonAdvice()
    lesson = LESSON
    starting_total = HAND
    options = (
        Option("dark_bonus", ("off", "on"), "When dark fights light, dark adds 1."),
        Option("silhouette_truce", ("off", "on"), "The two fighters must differ in silhouette."),
    )
    tools = {"die": "Die roller"}

    def shared_deck(
        self, catalog: Catalog[MonCard], seats: int, options: Mapping[str, str]
    ) -> tuple[str, ...]:
        """Return the deck. Each real card replaces the sample with its playing-card face."""
        seen: Counter[str | None] = Counter()
        ranked = []
        for card in sorted(catalog.all(), key=lambda card: (card.sample, card.name)):
            face = card.playing_card
            seen[face] += 1
            doubled = face is not None and seen[face] > (2 if face == JOKER else 1)
            ranked.append((card.sample, doubled, card.name))
        return tuple(sorted(name for *_, name in sorted(ranked)[:DECK]))

    def check_setup(self, setup: Setup, catalog: Catalog[MonCard]) -> None:
        deck = setup.shared_deck or ()
        if any(names is not None for names in setup.decks):
            raise BadSetup("Both seats share one deck, so a seat has no list of its own.", "deck")
        if len(deck) < LEAST_CARDS:
            raise BadSetup(f"The deck has {len(deck)} cards; MON needs {LEAST_CARDS}.", "deck")
        for name, count in Counter(deck).items():
            if catalog.find(name) is None:
                raise BadSetup(f'The deck lists "{name}", but no card has that name.', "deck")
            if count > 1:
                raise BadSetup(f"The deck lists {name} {count} times; there is only one.", "deck")


GAME = Mon()
