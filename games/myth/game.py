from collections.abc import Sequence

from games.core.cards import Catalog
from games.core.counter import CounterRules
from games.core.game import BadSetup, Game, Seating
from games.core.setup import Setup
from games.myth.advice import MythAdvice
from games.myth.cards import LEADER, PANTHEONS, MythCard, MythSchema
from games.myth.decks import HAND, MythDeckRules
from games.myth.lesson import LESSON
from games.myth.looks import MythLooks
from games.myth.named_cards import NAMED_CARDS
from games.myth.position import ROUNDS, STARTING_HEALTH
from games.myth.rules import MythRules


class Myth(Game[MythCard]):
    key = "myth"
    name = "MYTH"
    blurb = "Lead a pantheon through four rounds, and end them with the most health."
    sort_order = 3
    schema = MythSchema()
    named_cards = NAMED_CARDS
    deck_rules = MythDeckRules()
    rules = MythRules()
    looks = MythLooks()
    advice = MythAdvice()
    lesson = LESSON
    counter = CounterRules(ROUNDS, STARTING_HEALTH)
    seatings = (Seating(2), Seating(4, team_size=2))
    starting_total = STARTING_HEALTH
    teams_share_total = True
    sides = PANTHEONS
    sides_by_preference = True

    def sides_problem(self, sides: Sequence[str], teams: Sequence[int]) -> str | None:
        if shared := next((side for side in sides if side and sides.count(side) > 1), None):
            return f"No two players in a match may use the same pantheon, here {shared}."
        return None

    def check_setup(self, setup: Setup, catalog: Catalog[MythCard]) -> None:
        pantheons = []
        for seat, names in zip(setup.seats, setup.decks, strict=True):
            if names is None:
                continue
            cards = [card for card in map(catalog.find, names) if card]
            leaders = [card for card in cards if card.type == LEADER]
            if len(leaders) > 1 or (not leaders and len(cards) == len(names)):
                raise BadSetup(f"{seat}'s deck has {len(leaders)} leaders; it needs 1.", "deck")
            if len(names) <= HAND:
                raise BadSetup(f"{seat}'s deck is too small to draw {HAND} characters.", "deck")
            pantheons += [leader.pantheon for leader in leaders]
        if problem := self.sides_problem(pantheons, setup.teams):
            raise BadSetup(problem, "deck")


GAME = Myth()
