"""The decks that may be played in a realm, and which of them can share a table."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from random import SystemRandom

from django.core.exceptions import PermissionDenied, ValidationError

from accounts.models import Player
from cards.selectors import catalog, get_format
from decks.judging import judge_lines
from decks.lists.lines import Line
from decks.models import Deck, DeckVersion
from files.names import did_you_mean, fold, near
from games.core.decks import Format, Judgement
from games.core.game import AnyGame
from games.core.realms import Realm
from games.presets import presets
from matches.services.seating import Sitting
from realms.models import HousePreset
from realms.selectors.collection import missing_cards


@dataclass(frozen=True)
class Choice:
    """What a player asks to play. With neither a deck nor a preset's name, any preset."""

    deck: DeckVersion | None = None
    preset: str = ""


ANY = Choice()


@dataclass(frozen=True)
class Playable:
    """A legal deck. In a game without decks, every seat has the empty one."""

    #: Blank unless it is a preset.
    name: str = ""
    side: str = ""
    lines: tuple[Line, ...] = ()
    version: DeckVersion | None = None

    def sitting(self, player: Player) -> Sitting:
        main = [line.name for line in self.lines if not line.sideboard for _ in range(line.count)]
        return Sitting(player, self.version, self.side, main if self.name else None)


class Shelf:
    """Judges against the hall's cards and formats as they are now: make one for each request."""

    def __init__(self, game: AnyGame, realm: Realm, *, demands_owned: bool = False) -> None:
        self.game, self.realm = game, realm
        self._demands_owned = demands_owned and not realm.deals_presets
        self._cards = catalog(game)

    @cached_property
    def presets(self) -> list[Playable]:
        """Those that are legal here. A ban, or removing the sample set, takes presets away."""
        lists = {deck.name: _lines(deck.main, deck.sideboard) for deck in presets(self.game)}
        offered = HousePreset.objects.filter(
            deck__game=self.game.key, deck__visibility=Deck.Visibility.PUBLIC
        )
        for house in offered.select_related("deck__latest"):
            if house.deck.latest:
                lists[house.deck.name] = house.deck.latest.entries
        self._cards.lookup(line.name for lines in lists.values() for line in lines)
        return [
            Playable(name, judged.side, lines)
            for name, lines in sorted(lists.items())
            if not (judged := self._judge(lines)).problems
        ]

    def options(self, player: Player, choice: Choice) -> list[Playable]:
        """The decks that the choice may mean, at least one. Raises why there is none."""
        if self.game.deck_rules is None or self.realm.deals_presets:
            if choice != ANY:
                where = self.realm.name if self.game.deck_rules else self.game.name
                raise ValidationError(f"In {where} the hall deals the decks, so bring none.")
            return self._any_preset() if self.game.deck_rules else [Playable()]
        if choice.deck and choice.preset:
            raise ValidationError("Bring a deck or a preset, not both.")
        if choice.deck:
            found = [self._own(player, choice.deck)]
        else:
            found = [self._named(choice.preset)] if choice.preset else self._any_preset()
        return self._owned(player, found) if self._demands_owned else found

    def fit(
        self, options: Sequence[Sequence[Playable]], teams: Sequence[int]
    ) -> list[Playable] | None:
        """A deck for each seat at random, all different if they can be. None if none may meet.

        With fewer `options` than `teams`, the other seats are yet to be taken.
        """
        random = SystemRandom()
        tables = list(product(*({deck.side for deck in decks} for decks in options)))
        random.shuffle(tables)
        empty = [""] * (len(teams) - len(options))
        for sides in tables:
            if self.game.sides_problem([*sides, *empty], teams) is None:
                chosen: dict[int, Playable] = {}
                for seat in sorted(range(len(options)), key=lambda seat: len(options[seat])):
                    decks = [deck for deck in options[seat] if deck.side == sides[seat]]
                    fresh = [deck for deck in decks if deck not in chosen.values()]
                    chosen[seat] = random.choice(fresh or decks)
                return [chosen[seat] for seat in sorted(chosen)]
        return None

    def must_fit(
        self, options: Sequence[Sequence[Playable]], teams: Sequence[int]
    ) -> list[Playable]:
        if decks := self.fit(options, teams):
            return decks
        sides = [decks[0].side for decks in options] + [""] * (len(teams) - len(options))
        raise ValidationError(f"{self.game.sides_problem(sides, teams)} Choose another deck.")

    @cached_property
    def _format(self) -> Format:
        return get_format(self.game, self.realm.format)

    def _judge(self, lines: Sequence[Line]) -> Judgement:
        return judge_lines(self.game, lines, self._format, self._cards, suggest=False)

    def _own(self, player: Player, version: DeckVersion) -> Playable:
        deck = version.deck
        if deck.owner_id != player.pk or deck.game != self.game.key or deck.retired:
            raise PermissionDenied(f"Bring one of your own {self.game.name} decks.")
        judged = self._judge(version.entries)
        if judged.problems:
            problems = " ".join(problem.message for problem in judged.problems[:3])
            raise ValidationError(f"{deck} is not legal in {self.realm.name}. {problems}")
        return Playable(side=judged.side, lines=version.entries, version=version)

    def _named(self, name: str) -> Playable:
        for preset in self.presets:
            if fold(preset.name) == fold(name):
                return preset
        hint = did_you_mean(near(name, [preset.name for preset in self.presets]))
        raise ValidationError(f'{self.realm.name} has no legal preset "{name}".{hint}')

    def _any_preset(self) -> list[Playable]:
        if not self.presets:
            raise ValidationError(
                f"No {self.game.name} preset is legal with this hall's cards. "
                "An administrator can add some, under House presets."
            )
        return self.presets

    def _owned(self, player: Player, decks: list[Playable]) -> list[Playable]:
        missing = [missing_cards(player, self.game, deck.lines) for deck in decks]
        if owned := [deck for deck, lacks in zip(decks, missing, strict=True) if not lacks]:
            return owned
        lacks = min(missing, key=Counter.total)
        listed = ", ".join(f"{count} {name}" for name, count in lacks.most_common(5))
        more = f" and {len(lacks) - 5} more" if len(lacks) > 5 else ""
        raise ValidationError(
            f"{self.realm.name} is played with cards that you own, and you lack {listed}{more}."
        )


def _lines(main: Iterable[str], sideboard: Iterable[str]) -> tuple[Line, ...]:
    return tuple(
        Line(name, count, aside)
        for aside, names in ((False, main), (True, sideboard))
        for name, count in Counter(names).items()
    )
