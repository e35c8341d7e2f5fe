from collections.abc import Mapping

from games.challenge.advice import ChallengeAdvice
from games.challenge.cards import (
    COURT,
    PEOPLES,
    SOLDIER_RANKS,
    ChallengeCard,
    ChallengeSchema,
    code_of,
)
from games.challenge.lesson import LESSON
from games.challenge.looks import ChallengeLooks
from games.challenge.named_cards import NAMED_CARDS
from games.challenge.position import HAND
from games.challenge.rules import ChallengeRules
from games.core.cards import Catalog
from games.core.game import BadSetup, Game, Option, Seating
from games.core.setup import Setup

_JOKERS = {"one_each": ["Fairy", "Imp"], "fairies": ["Fairy"] * 2, "imps": ["Imp"] * 2}
_OFF_OR_ON = ("off", "on")


class Challenge(Game[ChallengeCard]):
    key = "challenge"
    name = "Mythic Challenge"
    blurb = "Follow your suit, and hold the highest field when your turn comes round."
    sort_order = 4
    schema = ChallengeSchema()
    named_cards = NAMED_CARDS
    rules = ChallengeRules()
    looks = ChallengeLooks()
    advice = ChallengeAdvice()
    lesson = LESSON
    teams_share_total = True
    options = (
        Option("teams", _OFF_OR_ON, "Teams of two, for 4, 6 or 8 players."),
        Option("special", ("on", "off"), "The special rules of court cards, Aces and jokers."),
        Option("jokers", tuple(_JOKERS), "What the two jokers of each deck are."),
        Option("scoring", ("count", "sum"), "Count the cards of a point pile, or add them up."),
        Option("brave_soldiers", _OFF_OR_ON, "A field with an Ace does not flee from another."),
        Option("fear_of_the_champion", _OFF_OR_ON, "An Ace turns all but Aces face down."),
        Option("kings_cohort", _OFF_OR_ON, "A King brings one more card at once, and no charge."),
        Option("sour_joker", _OFF_OR_ON, "A challenge with a joker counts against its winner."),
    )
    seatings = (
        *(Seating(seats, options=(("teams", "off"),)) for seats in (2, 3, 4, 5)),
        *(Seating(seats, 2, (("teams", "on"),)) for seats in (4, 6, 8)),
    )

    def shared_deck(
        self, catalog: Catalog[ChallengeCard], seats: int, options: Mapping[str, str]
    ) -> tuple[str, ...]:
        """Return the deck, with a real card for each rank and suit that has one, or a sample."""
        soldiers = SOLDIER_RANKS if seats == 2 or options["teams"] == "on" else SOLDIER_RANKS[3:]
        codes = [code_of(rank, suit) for rank in (*soldiers, *COURT) for suit in PEOPLES]
        if options["special"] == "on":
            codes += _JOKERS[options["jokers"]]
        names: dict[str, str] = {}
        for card in sorted(catalog.all(), key=lambda card: (card.sample, card.name)):
            names.setdefault(card.code, card.name)
        if missing := [code for code in codes if code not in names]:
            raise BadSetup(f"The hall's cards make no whole deck: {missing[0]} is missing.", "game")
        return tuple(sorted([names[code] for code in codes] * (1 if seats == 2 else 2)))

    def check_setup(self, setup: Setup, catalog: Catalog[ChallengeCard]) -> None:
        deck, needed = setup.shared_deck or (), HAND * len(setup.seats)
        if any(names is not None for names in setup.decks):
            raise BadSetup("All seats share one deck, so a seat has no list of its own.", "deck")
        if len(deck) < needed:
            raise BadSetup(f"The deck has {len(deck)} cards, and the deal needs {needed}.", "deck")
        if unknown := [name for name in dict.fromkeys(deck) if catalog.find(name) is None]:
            raise BadSetup(f'The deck lists "{unknown[0]}", but no card has that name.', "deck")


GAME = Challenge()
