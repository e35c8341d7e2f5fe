"""Builds a run's plan from decks or a set, or explains why bots cannot play them."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import Any

from django.core.exceptions import ValidationError
from msgspec.structs import replace

from cards.models import CardSet
from cards.selectors import catalog, contents_of
from decks.access import VisibleDeck
from decks.judging import rules_of
from files.names import did_you_mean, normalize_name, similar_names
from games.core.cards import CardData, MemoryCatalog
from games.core.decks import CASUAL, ResolvedLine
from games.core.game import AnyGame, BadSetup
from games.presets import preset_decks
from lab.experiments.created_cards import with_created_cards
from lab.experiments.plans import BotDeck, OmittedCard, RunPlan, align_cards, matchup_problem
from lab.experiments.set_decks import COPIES_PER_SET_CARD

MAX_OPPONENTS = 50
MAX_SET_CARDS = 1_000

#: The seats' names in a game's error messages.
_SEATS = ("The player", "The opponent")


class RunPlanner:
    def __init__(self, game: AnyGame) -> None:
        self._game, self._rules, self._catalog = game, rules_of(game), catalog(game)
        #: The cards loaded so far, by normalized name. All decks share them.
        self._cards: dict[str, CardData] = {}
        #: The cards of the tested set, including manual ones. The set may be a draft.
        self._set_cards: dict[str, CardData] = {}
        self._omissions: dict[BotDeck, list[OmittedCard]] = {}

    def plan_deck(
        self,
        seed: str,
        visible: VisibleDeck,
        baseline: VisibleDeck | None,
        preset_names: Sequence[str],
        others: Sequence[VisibleDeck],
    ) -> RunPlan[Any]:
        """Plan a deck's run. With no opponents given, it plays every allowed preset."""
        deck, before = self.lineup(visible), self.lineup(baseline) if baseline else None
        own = [deck, before] if before else [deck]
        opponents = [*self._named_presets(preset_names), *map(self.lineup, others)]
        opponents = list(dict.fromkeys(opponents)) or self.presets_against(deck)
        for lineup in own:
            for opponent in opponents:
                self._ensure_playable(lineup, opponent)
        plan = self._plan(seed, own, opponents, ())
        if before is None:
            return replace(plan, deck=deck)
        if deck.cards == before.cards:
            raise ValidationError({"baseline": "The bots would play the same cards in both lists."})
        return replace(
            plan,
            deck=replace(deck, cards=align_cards(deck.cards, before.cards)),
            baseline=replace(before, cards=align_cards(before.cards, deck.cards)),
        )

    def plan_set(self, seed: str, card_set: CardSet) -> RunPlan[Any]:
        if (size := card_set.printings.live().values("key").distinct().count()) > MAX_SET_CARDS:
            raise ValidationError(f"The set has {size:,} cards; the lab takes {MAX_SET_CARDS:,}.")
        guests, omissions = dict[str, int](), []
        for _, printing, card in contents_of(card_set):
            self._set_cards[normalize_name(card.name)] = card
            if card.manual:
                omissions.append(OmittedCard(card.name, "manual", card_set.name))
                continue
            self._cards[normalize_name(card.name)] = card
            copies = min(COPIES_PER_SET_CARD, self._rules.copy_limit(card, printing.as_value()))
            guests[card.name] = max(copies, guests.get(card.name, 0))
        if not guests:
            raise ValidationError("The set has no card that bots can play: they skip manual ones.")
        hosts = self._presets()
        if all(matchup_problem(self._game, *pair) for pair in combinations(hosts, 2)):
            raise ValidationError("No two presets can share a table with the hall's cards.")
        plan = self._plan(seed, [], hosts, guests)
        return replace(plan, guests=guests, omissions=(*dict.fromkeys(omissions), *plan.omissions))

    def lineup(self, visible: VisibleDeck) -> BotDeck:
        """Return the deck as bots play it. It may be illegal, but must have a legal size."""
        label, rules = f"{visible.deck.name} ({visible.label})", self._rules
        if visible.deck.game != self._game.key:
            raise ValidationError(f"{label} is not a {self._game.name} deck.")
        names = [
            line.name for line in visible.lines if not line.sideboard for _ in range(line.count)
        ]
        if not rules.least_cards <= len(names) <= rules.most_cards:
            sizes = " to ".join(map(str, sorted({rules.least_cards, rules.most_cards})))
            raise ValidationError(f"{label} needs {sizes} cards to be played; it has {len(names)}.")
        self._load_cards(names)
        lineup = self._lineup(label, names)
        if 2 * len(lineup.cards) <= len(names):
            raise ValidationError(
                f"Bots can play only {len(lineup.cards)} of the {len(names)} cards of {label}. "
                "The rest are manual or unknown."
            )
        return lineup

    def presets_against(self, deck: BotDeck) -> list[BotDeck]:
        problems = {each: matchup_problem(self._game, deck, each) for each in self._presets()}
        if all(problems.values()):
            why = next(iter(problems.values()), "")
            raise ValidationError(f"No preset can play against {deck.name}. {why}")
        return [each for each, problem in problems.items() if not problem]

    def _presets(self) -> list[BotDeck]:
        """Return the presets, with the hall's cards, or the samples of any that it has removed."""
        decks, samples = preset_decks(self._game), self._game.samples.catalog
        self._load_cards(names := {name for deck in decks for name in deck.main})
        for card in filter(None, map(samples.find, names)):
            self._cards.setdefault(normalize_name(card.name), card)
        lineups = (self._lineup(deck.name, deck.main) for deck in decks)
        return [lineup for lineup in lineups if not self._setup_problem(lineup)]

    def _named_presets(self, names: Sequence[str]) -> list[BotDeck]:
        known = {normalize_name(lineup.name): lineup for lineup in self._presets()} if names else {}
        for name in names:
            if normalize_name(name) not in known:
                hint = did_you_mean(similar_names(name, [lineup.name for lineup in known.values()]))
                raise ValidationError({"presets": f'No preset is named "{name}".{hint}'})
        return [known[normalize_name(name)] for name in names]

    def _load_cards(self, names: Iterable[str]) -> None:
        for key, entry in self._catalog.lookup(names).items():
            self._cards.setdefault(key, entry.card)

    def _find(self, name: str) -> CardData | None:
        own = self._set_cards.get(normalize_name(name))
        return own or self._catalog.find(name) or self._game.samples.catalog.find(name)

    def _every_card(self) -> list[CardData]:
        return MemoryCatalog(self._set_cards.values(), behind=self._catalog).all()

    def _lineup(self, label: str, names: Sequence[str]) -> BotDeck:
        found = {name: self._cards.get(normalize_name(name)) for name in sorted(set(names))}
        usable = {name: card for name, card in found.items() if card and not card.manual}
        lines = [ResolvedLine(name, names.count(name), card=card) for name, card in usable.items()]
        cards = tuple(sorted(usable[name].name for name in names if name in usable))
        lineup = BotDeck(label, cards, self._rules.side(self._rules.count_copies(lines, CASUAL)))
        self._omissions[lineup] = [
            OmittedCard(name, "manual" if card else "unknown", label)
            for name, card in found.items()
            if name not in usable
        ]
        return lineup

    def _ensure_playable(self, one: BotDeck, other: BotDeck) -> None:
        problem = matchup_problem(self._game, one, other) or self._setup_problem(one, other)
        if problem:
            left_out = ", ".join(o.card for o in self._omissions[one] + self._omissions[other])
            hint = f" Left out as manual or unknown: {left_out}." if left_out else ""
            raise ValidationError(f"{one.name} cannot play {other.name}. {problem}{hint}")

    def _setup_problem(self, one: BotDeck, other: BotDeck | None = None) -> str:
        decks = [one.cards, other.cards if other else None]
        try:
            self._game.set_up(_SEATS, MemoryCatalog(self._cards.values()), decks=decks)
        except BadSetup as error:
            return str(error)
        return ""

    def _plan(
        self, seed: str, own: Sequence[BotDeck], opponents: Sequence[BotDeck], guests: Iterable[str]
    ) -> RunPlan[Any]:
        lineups = dict.fromkeys([*own, *opponents])
        names = {*guests, *(name for lineup in lineups for name in lineup.cards)}
        held = [self._cards[normalize_name(name)] for name in sorted(names)]
        return RunPlan(
            seed=seed,
            cards=tuple(with_created_cards(held, self._find, self._every_card, seed)),
            opponents=tuple(opponents),
            omissions=tuple(each for lineup in lineups for each in self._omissions[lineup]),
        )
