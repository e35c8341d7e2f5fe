"""Works out what saving some cards into a set would change, without changing anything."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from msgspec.structs import replace

from cards import models
from cards.batches import batches
from cards.differences import CardDifference, differences, printing_cells
from cards.flavour import flavour_cells, merge_flavour
from cards.importing.rows import CardRow
from cards.storage import decode_card
from cards.vocabulary import released_versions
from games.core.cards import NO_FLAVOUR, CardData, Flavour, PrintingData
from games.core.game import AnyGame
from games.core.language.cards import TextCard
from games.registry import get_game

Outcome = Literal["added", "changed", "unchanged"]


@dataclass(slots=True)
class PlannedPrinting:
    """A printing as it will be after the change."""

    row: CardRow
    printing: PrintingData
    #: The stored printing that it replaces, if there is one.
    present: models.Printing | None
    #: The card's current wording: the draft's, or else the released one.
    was: CardData | None
    #: The name of its stored picture.
    image: str = ""
    #: The normalized name that the card has until now, if this renames it.
    renames: str = ""
    flavour: Flavour = NO_FLAVOUR

    @property
    def rewords(self) -> bool:
        """Whether the card's columns change. A new compiled program alone does not count."""
        was, card = self.was, self.row.card
        return was is not None and was != card and _as_written(was) != _as_written(card)

    @property
    def reprints(self) -> bool:
        return self.present is not None and self.present.as_value() != self.printing

    @property
    def outcome(self) -> Outcome:
        if self.present is None:
            return "added"
        same = not (self.rewords or self.reprints) and self.image == self.present.image
        same = same and self.flavour == self.present.flavour
        return "unchanged" if same and self.present.key == self.row.key else "changed"

    def rewordings(self, game: AnyGame) -> list[CardDifference]:
        if not (self.was and self.rewords):
            return []
        return differences(game.schema.write(self.was), game.schema.write(self.row.card))

    def differences(self, game: AnyGame) -> list[CardDifference]:
        found = self.rewordings(game)
        if self.present:
            before = printing_cells(self.present.as_value())
            found += differences(before, printing_cells(self.printing))
            found += differences(flavour_cells(self.present.flavour), flavour_cells(self.flavour))
            if self.image != self.present.image:
                old, new = self.present.image and "the old one", self.image and "a new one"
                found.append(CardDifference("picture", old, new))
        return found


class SetPlanner:
    """Plans changes against a set's printings and the current wordings of the cards in `keys`."""

    def __init__(
        self,
        game: AnyGame,
        card_set: models.CardSet | None,
        keys: Collection[str],
        *,
        whole_set: bool = True,
    ) -> None:
        self.wordings = released_wordings(game, keys)
        self._game, self._renames = game, dict[str, str]()
        self.printings: dict[str, list[models.Printing]] = defaultdict(list)
        held = card_set.printings.live() if card_set else models.Printing.objects.none()
        for printing in (held if whole_set else held.filter(key__in=keys)).order_by("pk"):
            self.printings[printing.key].append(printing)
            if printing.draft:
                self.wordings[printing.key] = decode_card(game, printing.draft)

    @property
    def real(self) -> dict[str, CardData]:
        return {key: card for key, card in self.wordings.items() if not card.sample}

    @property
    def renames(self) -> dict[str, str]:
        """The new name for each old one, both normalized."""
        return {old: new for new, old in self._renames.items()}

    def rename(self, old: str, new: str) -> None:
        """Treat the set's card with the normalized name `old` as the one that `new` names."""
        self._renames[new] = old
        self.printings[new] += self.printings.pop(old, [])
        if new not in self.real:
            self.wordings[new] = self.wordings.get(old) or released_wordings(self._game, [old])[old]

    def step(
        self, row: CardRow, printing: PrintingData, present: models.Printing | None
    ) -> PlannedPrinting:
        image, was = present.image if present else "", self.wordings.get(row.key)
        renames = self._renames.get(row.key, "")
        return PlannedPrinting(row, printing, present, was, image, renames, row.flavour)

    def steps(self, rows: Sequence[CardRow], given: Collection[str]) -> list[PlannedPrinting]:
        """Plan a printing for each row. Printing columns that are not `given` keep their values."""
        by_name = defaultdict(list)
        for row in rows:
            by_name[row.key].append(row)
        steps = [step for same in by_name.values() for step in self._match_rows(same, given)]
        for step in steps:
            if step.present:
                step.flavour = merge_flavour(step.flavour, step.present.flavour, given)
        return sorted(steps, key=lambda step: step.row.line)

    def left_out(self, steps: Iterable[PlannedPrinting]) -> list[models.Printing]:
        used = {step.present.pk for step in steps if step.present}
        return [p for same in self.printings.values() for p in same if p.pk not in used]

    def _match_rows(self, rows: list[CardRow], given: Collection[str]) -> Iterable[PlannedPrinting]:
        """Pair the rows of one card with its printings, the closest matches first."""
        free = list(self.printings.get(rows[0].key, ()))
        for alike in _MATCH_TESTS if free else ():
            waiting = []
            for row in rows:
                merged = ((_merge_printings(row.printing, p.as_value(), given), p) for p in free)
                match = next((m for m in merged if alike(m[0], m[1].as_value())), None)
                if match:
                    free.remove(match[1])
                    yield self.step(row, *match)
                else:
                    waiting.append(row)
            rows = waiting
        yield from (self.step(row, row.printing, None) for row in rows)


_MATCH_TESTS: tuple[Callable[[PrintingData, PrintingData], bool], ...] = (
    lambda a, b: a == b,
    lambda a, b: a.number == b.number != "",
    lambda a, b: a.kind == b.kind,
    lambda a, b: not (a.number and b.number),
)


def _as_written(card: CardData) -> CardData:
    return replace(card, program="", unread=(), manual="") if isinstance(card, TextCard) else card


def _merge_printings(new: PrintingData, old: PrintingData, given: Collection[str]) -> PrintingData:
    fields = {"rarity": "rarity", "printing": "kind", "number": "number"}
    return replace(new, **{f: getattr(old, f) for name, f in fields.items() if name not in given})


def released_wordings(game: AnyGame, keys: Iterable[str]) -> dict[str, CardData]:
    present = released_versions(game)
    return {
        key: decode_card(game, data)
        for batch in batches(keys)
        for key, data in present.filter(card__key__in=batch).values_list("card__key", "data")
    }


def errata_on_release(draft: models.CardSet) -> dict[str, list[CardDifference]]:
    game = get_game(draft.game)
    real = models.Card.objects.filter(game=game.key, listed=True, sample=False)
    drafts = dict(draft.printings.filter(key__in=real.values("key")).values_list("key", "draft"))
    write = game.schema.write
    found = {
        card.name: differences(write(card), write(decode_card(game, drafts[key])))
        for key, card in released_wordings(game, drafts).items()
    }
    return {name: changed for name, changed in found.items() if changed}
