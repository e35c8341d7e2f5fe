from collections.abc import Sequence
from itertools import product

from games.battlegrounds.advice import BattlegroundsAdvice
from games.battlegrounds.cards import BattleCard, BattlegroundsSchema
from games.battlegrounds.decks import BattlegroundsDeckRules, faction_of
from games.battlegrounds.lesson import LESSON
from games.battlegrounds.looks import BattlegroundsLooks
from games.battlegrounds.named_cards import NAMED_CARDS
from games.battlegrounds.resources import CEILING
from games.battlegrounds.rules import BattlegroundsRules
from games.battlegrounds.typeline import COALITION, FACTIONLESS, LEGION
from games.core.cards import Catalog
from games.core.game import BadSetup, Game, Option, Seating
from games.core.setup import Setup


class Battlegrounds(Game[BattleCard]):
    key = "battlegrounds"
    name = "Mythic Battlegrounds"
    blurb = "Raise fortifications, arm your entities, and fight through to the other side."
    sort_order = 2
    schema = BattlegroundsSchema()
    named_cards = NAMED_CARDS
    deck_rules = BattlegroundsDeckRules()
    rules = BattlegroundsRules()
    looks = BattlegroundsLooks()
    advice = BattlegroundsAdvice()
    lesson = LESSON
    starting_total = CEILING
    options = (
        Option(
            "heal",
            ("own", "all"),
            "Whether a turn's end takes the damage off that player's entities, or off everyone's.",
        ),
    )
    seatings = (Seating(2), Seating(3), Seating(4, team_size=2))
    team_concedes_together = False
    sides = (LEGION, COALITION, FACTIONLESS)

    def sides_problem(self, sides: Sequence[str], teams: Sequence[int]) -> str | None:
        """Check the factions. A blank side is an unseen deck, which may be of any faction."""
        possible = product(*([side] if side else self.sides for side in sides))
        problems = [_problem(each, teams) for each in possible]
        return problems[0] if all(problems) else None

    def check_setup(self, setup: Setup, catalog: Catalog[BattleCard]) -> None:
        sides = [
            faction_of([*map(catalog.find, set(deck))]) if deck else "" for deck in setup.decks
        ]
        if problem := self.sides_problem(sides, setup.teams):
            raise BadSetup(problem, "deck")


def _problem(sides: Sequence[str], teams: Sequence[int]) -> str | None:
    if len(sides) == 2 and set(sides) != {LEGION, COALITION}:
        return "Two players need one Legion deck and one Coalition deck."
    if len(sides) == 3 and len(set(sides)) < 3:
        return "Three players need a Legion deck, a Coalition deck and a factionless deck."
    legion, coalition = (
        {team for team, side in zip(teams, sides, strict=True) if side == faction}
        for faction in (LEGION, COALITION)
    )
    if legion & coalition:
        return "A team cannot have both a Legion deck and a Coalition deck."
    if len(legion) > 1 or len(coalition) > 1:
        return f"The two teams cannot both play {LEGION if len(legion) > 1 else COALITION}."
    return None


GAME = Battlegrounds()
