"""The decks that may be played in a realm, and which of them can play each other."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from random import SystemRandom
from typing import Any

from django.core.exceptions import PermissionDenied, ValidationError

from accounts.models import Player
from cards.catalog import CatalogCard
from cards.selectors import catalog, get_format
from decks.judging import judge_lines
from decks.lists.lines import DeckLine
from decks.manual_cards import (
    WHY_NOT_RATED,
    describe_manual_cards,
    manual_cards,
    shared_manual_cards,
)
from decks.models import Deck, DeckVersion
from files.names import did_you_mean, join_names, normalize_name, similar_names
from games.core.decks import DeckJudgement, FormatRules
from games.core.game import AnyGame
from games.core.realms import Realm
from games.presets import preset_decks
from matches.services.seating import NewSeat
from realms.models import HousePreset
from realms.selectors.collection import missing_cards


@dataclass(frozen=True)
class DeckChoice:
    """The deck or preset that a player asks for. With neither, any preset will do."""

    deck: DeckVersion | None = None
    preset: str = ""


ANY_PRESET = DeckChoice()


@dataclass(frozen=True)
class PlayableDeck:
    """A legal deck. In a game without decks, every seat gets an empty one."""

    #: The preset's name, or blank for a player's own deck.
    name: str = ""
    side: str = ""
    lines: tuple[DeckLine, ...] = ()
    version: DeckVersion | None = None

    @property
    def main(self) -> list[str]:
        return [line.name for line in self.lines if not line.sideboard for _ in range(line.count)]

    def new_seat(self, player: Player) -> NewSeat:
        return NewSeat(player, self.version, self.side, self.main if self.name else None)


class DeckPool:
    """Checks decks for one realm. It caches cards and formats, so make one for each request."""

    def __init__(self, game: AnyGame, realm: Realm, *, demands_owned: bool = False) -> None:
        self.game, self.realm = game, realm
        self._demands_owned = demands_owned and not realm.deals_presets
        self._cards = catalog(game)

    @cached_property
    def presets(self) -> list[PlayableDeck]:
        """The presets that may be played in this realm."""
        return [deck for deck in self._legal_presets if not self._forbidden_cards(deck.lines)]

    def manual_cards(self, lines: Iterable[DeckLine]) -> list[CatalogCard[Any]]:
        return manual_cards(lines, self._cards)

    def side_of(self, lines: Sequence[DeckLine]) -> str:
        return self._judge(lines).side if self.game.sides else ""

    def fits(self, side: str, teams: Sequence[int]) -> bool:
        """Return whether a deck of this side can sit at such a table, with the right company."""
        return self.game.sides_problem([side, *[""] * (len(teams) - 1)], teams) is None

    def preload_cards(self, lists: Iterable[Iterable[DeckLine]]) -> None:
        """Load the cards of many deck lists in one query."""
        self._cards.lookup(line.name for lines in lists for line in lines)

    @cached_property
    def _legal_presets(self) -> list[PlayableDeck]:
        """The presets that are legal with the hall's current cards and bans."""
        lists = {d.name: deck_lines(d.main, d.sideboard) for d in preset_decks(self.game)}
        offered = HousePreset.objects.filter(
            deck__game=self.game.key, deck__visibility=Deck.Visibility.PUBLIC
        )
        for house in offered.select_related("deck__latest"):
            if house.deck.latest:
                lists[house.deck.name] = house.deck.latest.entries
        self.preload_cards(lists.values())
        return [
            PlayableDeck(name, judged.side, lines)
            for name, lines in sorted(lists.items())
            if not (judged := self._judge(lines)).problems
        ]

    def allowed_decks(self, player: Player, choice: DeckChoice) -> list[PlayableDeck]:
        """Return the decks that the choice allows, or raise the reason why there are none."""
        if self.game.deck_rules is None or self.realm.deals_presets:
            if choice != ANY_PRESET:
                where = self.realm.name if self.game.deck_rules else self.game.name
                raise ValidationError(f"In {where} the hall deals the decks, so bring none.")
            return self.dealt_decks()
        if choice.deck and choice.preset:
            raise ValidationError("Bring a deck or a preset, not both.")
        if choice.deck:
            found = [self._own_deck(player, choice.deck)]
        else:
            found = [self._named_preset(choice.preset)] if choice.preset else self._any_preset()
        return self._only_owned(player, found) if self._demands_owned else found

    def dealt_decks(self) -> list[PlayableDeck]:
        """Return the decks that the hall can deal, or raise the reason why there are none."""
        if self.game.deck_rules:
            return self._any_preset()
        if self.realm.ranked:
            manual = shared_manual_cards(self.game, self._cards)
            self._refuse_manual_cards("The hall's deck", manual)
        return [PlayableDeck()]

    def assign_decks(
        self, options: Sequence[Sequence[PlayableDeck]], teams: Sequence[int]
    ) -> list[PlayableDeck] | None:
        """Pick a random deck for each taken seat, distinct if possible. None if they clash."""
        random = SystemRandom()
        tables = list(product(*({deck.side for deck in decks} for decks in options)))
        random.shuffle(tables)
        empty = [""] * (len(teams) - len(options))
        for sides in tables:
            if self.game.sides_problem([*sides, *empty], teams) is None:
                chosen: dict[int, PlayableDeck] = {}
                for seat in sorted(range(len(options)), key=lambda seat: len(options[seat])):
                    decks = [deck for deck in options[seat] if deck.side == sides[seat]]
                    fresh = [deck for deck in decks if deck not in chosen.values()]
                    chosen[seat] = random.choice(fresh or decks)
                return [chosen[seat] for seat in sorted(chosen)]
        return None

    def assign_or_refuse(
        self, options: Sequence[Sequence[PlayableDeck]], teams: Sequence[int]
    ) -> list[PlayableDeck]:
        if decks := self.assign_decks(options, teams):
            return decks
        sides = [decks[0].side for decks in options] + [""] * (len(teams) - len(options))
        raise ValidationError(f"{self.game.sides_problem(sides, teams)} Choose another deck.")

    @cached_property
    def _format(self) -> FormatRules:
        return get_format(self.game, self.realm.format)

    def _judge(self, lines: Sequence[DeckLine]) -> DeckJudgement:
        return judge_lines(self.game, lines, self._format, self._cards, suggest=False)

    def _forbidden_cards(self, lines: Iterable[DeckLine]) -> list[CatalogCard[Any]]:
        """Return the manual cards, if the realm is ranked. An opponent could refuse them."""
        return self.manual_cards(lines) if self.realm.ranked else []

    def _refuse_manual_cards(self, deck: str, manual: Sequence[CatalogCard[Any]]) -> None:
        if manual:
            raise ValidationError(
                f"{deck} cannot play in {self.realm.name}, which is ranked: it holds "
                f"{describe_manual_cards(manual)}. {WHY_NOT_RATED} "
                f"It can play in {self.game.realms[0].name}, or against a friend or a bot."
            )

    def _own_deck(self, player: Player, version: DeckVersion) -> PlayableDeck:
        deck = version.deck
        if deck.owner_id != player.pk or deck.game != self.game.key or deck.retired:
            raise PermissionDenied(f"Bring one of your own {self.game.name} decks.")
        judged = self._judge(version.entries)
        if judged.problems:
            problems = " ".join(problem.message for problem in judged.problems[:3])
            raise ValidationError(f"{deck} is not legal in {self.realm.name}. {problems}")
        self._refuse_manual_cards(deck.name, self._forbidden_cards(version.entries))
        return PlayableDeck(side=judged.side, lines=version.entries, version=version)

    def _named_preset(self, name: str) -> PlayableDeck:
        for preset in self._legal_presets:
            if normalize_name(preset.name) == normalize_name(name):
                self._refuse_manual_cards(preset.name, self._forbidden_cards(preset.lines))
                return preset
        hint = did_you_mean(similar_names(name, [preset.name for preset in self.presets]))
        raise ValidationError(f'{self.realm.name} has no legal preset "{name}".{hint}')

    def _any_preset(self) -> list[PlayableDeck]:
        if not self.presets:
            why = f"No {self.game.name} preset is legal with this hall's cards."
            if self._legal_presets:
                why = f"Every legal preset holds a manual card, and {self.realm.name} is ranked."
            raise ValidationError(f"{why} An administrator can add some, under House presets.")
        return self.presets

    def _only_owned(self, player: Player, decks: list[PlayableDeck]) -> list[PlayableDeck]:
        missing = [missing_cards(player, self.game, deck.lines) for deck in decks]
        if owned := [deck for deck, lacks in zip(decks, missing, strict=True) if not lacks]:
            return owned
        lacks = min(missing, key=Counter.total)
        listed = join_names([f"{count} {name}" for name, count in lacks.most_common()], 5)
        raise ValidationError(
            f"{self.realm.name} is played with cards that you own, and you lack {listed}."
        )


def deck_lines(main: Iterable[str], sideboard: Iterable[str]) -> tuple[DeckLine, ...]:
    return tuple(
        DeckLine(name, count, aside)
        for aside, names in ((False, main), (True, sideboard))
        for name, count in Counter(names).items()
    )
