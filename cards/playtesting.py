"""A draft set as its playtesters see it. Nothing that they do with it is stored."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.urls import reverse
from msgspec import structs

from cards.catalog import CatalogCard, StoredCatalog
from cards.flavour import shown_flavour
from cards.models import CardSet
from cards.selectors import PrintedCard, contents_of, get_format
from files.names import similar_names
from games.core.cards import PrintingKind
from games.core.decks import FormatRules
from games.registry import get_game


@dataclass(frozen=True)
class DraftCard(CatalogCard[Any]):
    """It has no page of its own, so its link leads to the draft's."""

    page: str = ""

    @property
    def url(self) -> str:
        return self.page


class DraftCatalog(StoredCatalog[Any]):
    """The game's cards as they will be once the draft is released."""

    def __init__(self, draft: CardSet) -> None:
        game, by_key = get_game(draft.game), defaultdict(list)
        for each in contents_of(draft):
            by_key[each.printing.key].append(each)
        released = StoredCatalog(game).lookup(by_key)
        self._draft = draft
        self.drafted = {key: self._entry(same, released.get(key)) for key, same in by_key.items()}
        super().__init__(game, known=self.drafted)

    def suggest(self, name: str) -> list[str]:
        drafted = (entry.name for entry in self.drafted.values())
        return similar_names(name, dict.fromkeys([*drafted, *super().suggest(name)]))

    @property
    def format(self) -> FormatRules:
        """The game's default format, opened to the draft and to every kind of printing."""
        format = get_format(self._game)
        sets = None if format.sets is None else format.sets | {self._draft.code}
        return replace(format, sets=sets, kinds=frozenset(PrintingKind))

    def _entry(self, same: Sequence[PrintedCard], released: CatalogCard[Any] | None) -> DraftCard:
        draft, stored = self._draft, [each.printing for each in same]
        printings = [structs.replace(each.as_value(), set=draft.code) for each in stored]
        if released and not released.card.sample:
            printings += released.printings
        return DraftCard(
            id=0,
            key=stored[0].key,
            card=same[0].card,
            printings=tuple(printings),
            image=playtest_image_url(draft, next((p.image for p in stored if p.image), "")),
            flavour=shown_flavour((each.image, each.flavour) for each in stored),
            page=reverse("playtest:cards", args=[draft.playtest_secret]),
        )


def playtest_image_url(draft: CardSet, name: str) -> str:
    return name and reverse("playtest:image", args=[draft.playtest_secret, name])
