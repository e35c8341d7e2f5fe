"""The declaration of a game: everything that the Django apps need to know about it."""

import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Generic, TypeAlias

from files.names import normalize_name
from games.core.advice import Advice
from games.core.cards import CardT, Catalog
from games.core.counter import CounterRules
from games.core.decks import DeckRules
from games.core.lesson import Lesson
from games.core.looks import Looks
from games.core.realms import FRIENDLY, RANKED, Realm
from games.core.rules import Rules
from games.core.samples import SampleSet
from games.core.schema import CardSchema
from games.core.setup import UNLISTED, Setup

_SWITCHES = {"true": "on", "yes": "on", "false": "off", "no": "off"}


class BadSetup(ValueError):
    """The game cannot start with these seats, options or decks. `part` is the header at fault."""

    def __init__(self, message: str, part: str) -> None:
        super().__init__(message)
        self.part = part


@dataclass(frozen=True)
class Option:
    key: str
    #: The first is the default.
    choices: tuple[str, ...]
    help: str


@dataclass(frozen=True)
class Seating:
    """One way to fill a table. Partners sit apart: A B A B."""

    seats: int
    team_size: int = 1
    #: The rules options that this seating goes with.
    options: tuple[tuple[str, str], ...] = ()

    @property
    def sides(self) -> int:
        return self.seats // self.team_size

    @property
    def teams(self) -> tuple[int, ...]:
        return tuple(seat % self.sides for seat in range(self.seats))

    def __str__(self) -> str:
        teams = f" in teams of {self.team_size}" if self.team_size > 1 else ""
        return f"{self.seats}{teams}"


class Game(Generic[CardT]):
    key: str
    name: str
    blurb: str
    #: The game's place in lists of games.
    sort_order: int
    schema: CardSchema[CardT]
    rules: Rules[CardT]
    #: How its pieces and players look on the board.
    looks: Looks[CardT] = Looks()
    #: How its hints are worded.
    advice: Advice[CardT] = Advice()
    #: Its guided first game, if it has one.
    lesson: Lesson | None = None
    #: The cells that the rulebook gives for each card that it names. They fill in an editor's
    #: blanks.
    named_cards: Mapping[str, Mapping[str, str]] = {}
    #: None in a game whose players bring no decks.
    deck_rules: DeckRules[CardT] | None = None
    #: None in a game that is played without the push-button counter.
    counter: CounterRules | None = None
    options: tuple[Option, ...] = ()
    #: The first is the usual one.
    seatings: tuple[Seating, ...] = (Seating(2),)
    #: A player who concedes does so for their whole team. Otherwise the partners play on.
    team_concedes_together: bool = True
    #: Each seat's main total, the first of `Rules.totals`, when a game begins.
    starting_total: int = 0
    #: Partners have one main total between them, which each of their seats shows.
    teams_share_total: bool = False
    #: The factions or pantheons that a deck can play as.
    sides: tuple[str, ...] = ()
    #: If true, players rank their sides. If not, an event gives them each side equally often.
    sides_by_preference: bool = False
    ladders: tuple[str, ...] = ("events", "casual", "online")
    #: The online queues. The first is unranked, and also holds invited games and games with bots.
    realms: tuple[Realm, ...] = (FRIENDLY, RANKED)
    #: Extra pages, such as a die roller: the title of each `templates/tools/GAME/KEY.html`.
    tools: Mapping[str, str] = {}

    def sides_problem(self, sides: Sequence[str], teams: Sequence[int]) -> str | None:
        """Return why decks of these sides, in seat order, may not play together, or None."""
        return None

    def shared_deck(
        self, catalog: Catalog[CardT], seats: int, options: Mapping[str, str]
    ) -> tuple[str, ...] | None:
        """Return the card names of the deck that all seats draw from, if the game has one."""
        return None

    def check_setup(self, setup: Setup, catalog: Catalog[CardT]) -> None:
        """Raise BadSetup if the game cannot be played at all with these deck lists."""

    @cached_property
    def samples(self) -> SampleSet[CardT]:
        package = Path(sys.modules[type(self).__module__].__file__ or "").parent
        return SampleSet(package / "samples", self.schema)

    def read_options(self, given: Mapping[str, str]) -> dict[str, str]:
        """Return every rules option, with its default where none is given."""
        known = {option.key: option.choices for option in self.options}
        options = {key: choices[0] for key, choices in known.items()}
        for key, text in given.items():
            if key not in known:
                offered = f"; it has {', '.join(known)}" if known else ""
                raise BadSetup(f'{self.name} has no rules option "{key}"{offered}.', "rules")
            options[key] = _SWITCHES.get(normalize_name(text), normalize_name(text))
            if options[key] not in known[key]:
                raise BadSetup(f'{key} is {" or ".join(known[key])}, not "{text}".', "rules")
        return options

    def seating(self, seats: int, options: Mapping[str, str]) -> Seating:
        possible = [s for s in self.seatings if all(options[k] == v for k, v in s.options)]
        for seating in possible:
            if seating.seats == seats:
                return seating
        *others, last = map(str, possible)
        if all(seating.team_size == possible[-1].team_size for seating in possible):
            others = [str(seating.seats) for seating in possible[:-1]]
        allowed = f"{', '.join(others)} or {last}" if others else last
        raise BadSetup(f"{self.name} seats {allowed}, not {seats}.", "seats")

    def complete_table(
        self, seats: int | None, options: Mapping[str, str]
    ) -> tuple[int, dict[str, str]]:
        """Return the number of seats and the options, using each to fill in the other."""
        chosen = self.read_options(options)
        for seating in self.seatings:
            fits = all(key not in options or chosen[key] == value for key, value in seating.options)
            if fits and seats in (None, seating.seats):
                return seating.seats, chosen | dict(seating.options)
        return self.seating(seats or 0, chosen).seats, chosen

    def set_up(
        self,
        seats: Sequence[str],
        catalog: Catalog[CardT],
        *,
        options: Mapping[str, str] | None = None,
        seed: str | None = None,
        decks: Sequence[Sequence[str] | None] = (),
        shared_deck: Sequence[str] | None = None,
    ) -> Setup:
        """Return a checked setup, with every card's name spelled as the catalog spells it."""
        chosen = self.read_options(options or {})
        teams = self.seating(len(seats), chosen).teams
        if len({normalize_name(name) for name in seats} - {""}) < len(seats):
            raise BadSetup("Every seat needs a name of its own.", "seats")
        dealt = seed is not None
        given = decks or [None] * len(seats)
        lists = tuple(_with_catalog_spelling(deck, catalog, dealt) for deck in given)
        if dealt and self.deck_rules and None in lists:
            raise BadSetup("A dealt game needs a deck list for every seat.", "seed")
        shared = _with_catalog_spelling(shared_deck, catalog, dealt)
        setup = Setup(
            game=self.key,
            seats=tuple(seats),
            teams=teams,
            options=chosen,
            seed=seed,
            decks=lists,
            shared_deck=shared or self.shared_deck(catalog, len(seats), chosen),
        )
        self.check_setup(setup, catalog)
        return setup


def _with_catalog_spelling(
    deck: Sequence[str] | None, catalog: Catalog[Any], dealt: bool
) -> tuple[str, ...] | None:
    if deck is None:
        return None
    cards = {name: None if name == UNLISTED else catalog.find(name) for name in set(deck)}
    if dealt and (unknown := sorted(name for name, card in cards.items() if card is None)):
        raise BadSetup(f'"{unknown[0]}" cannot be dealt: no card has that name.', "deck")
    return tuple(sorted(card.name if (card := cards[name]) else name for name in deck))


AnyGame: TypeAlias = Game[Any]
