from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import pairwise

from cards import models
from cards.automation import describe_program
from cards.batches import batches
from cards.catalog import image_url
from cards.differences import CardDifference, differences
from cards.flavour import shown_flavour
from cards.selectors import formats
from cards.storage import decode_card
from games.core.cards import CardData, Flavour, PrintingData
from games.core.decks import FormatRules
from games.core.game import AnyGame
from games.registry import get_game

Reason = models.CardVersion.Reason


@dataclass(frozen=True)
class CardRevision:
    #: None for a carried erratum that changed no wording in this hall.
    version: int | None
    reason: str
    dated: date
    note: str
    differences: list[CardDifference]
    carried: bool = False

    @property
    def title(self) -> str:
        return str(Reason(self.reason).label)


@dataclass(frozen=True)
class Legality:
    format: str
    name: str
    #: "legal", "limited", "banned" or "not legal".
    status: str
    #: The format's own limit of copies.
    copies: int | None


@dataclass(frozen=True)
class CardHistory:
    game: AnyGame
    row: models.Card
    card: CardData
    printings: list[models.Printing]
    #: The newest first.
    revisions: list[CardRevision]
    legality: list[Legality]
    rulings: list[models.Ruling]
    #: The changes to its printings and bans, the newest first.
    log: list[models.CardLogEntry]

    @property
    def image(self) -> str:
        return image_url(next((p.image for p in self.printings if p.image), ""))

    @property
    def flavour(self) -> Flavour:
        return shown_flavour((each.image, each.flavour) for each in self.printings)

    @property
    def errata(self) -> list[CardRevision]:
        return [each for each in self.revisions if each.reason == Reason.ERRATUM]


def history_of(row: models.Card) -> CardHistory:
    game, versions = get_game(row.game), list(row.versions.order_by("number"))
    revisions = _revisions(game, versions, row.carried_errata.order_by("pk"))
    printings = sorted(
        row.printings.live().select_related("set"), key=lambda p: (p.kind != "standard", p.pk)
    )
    values = [PrintingData(set=p.set.code, kind=p.as_value().kind) for p in printings]
    legality = [_legality(format, row.key, values) for format in formats(game)]
    rulings, log = list(row.rulings.all()), list(row.log.order_by("-pk"))
    card = decode_card(game, versions[-1].data)
    return CardHistory(game, row, card, printings, revisions[::-1], legality, rulings, log)


def errata_of(game: AnyGame, card_ids: Iterable[int]) -> dict[int, list[CardRevision]]:
    """Return the errata of many cards by id, the oldest first."""
    versions, carried = defaultdict(list), defaultdict(list)
    for batch in batches(card_ids):
        stored = models.CardVersion.objects.filter(card__in=batch)
        amended = stored.filter(reason=Reason.ERRATUM).values("card")
        for version in stored.filter(card__in=amended).order_by("number"):
            versions[version.card_id].append(version)
        for erratum in models.CarriedErratum.objects.filter(card__in=batch).order_by("pk"):
            carried[erratum.card_id].append(erratum)
    return {
        pk: [r for r in _revisions(game, versions[pk], carried[pk]) if r.reason == Reason.ERRATUM]
        for pk in {*versions, *carried}
    }


def _revisions(
    game: AnyGame, versions: Sequence[models.CardVersion], carried: Iterable[models.CarriedErratum]
) -> list[CardRevision]:
    """Return the oldest first. A carried erratum stands in for the version that it made."""
    theirs = [
        CardRevision(each.version, Reason.ERRATUM, each.dated, each.remark, each.changed, True)
        for each in carried
    ]
    own = [
        CardRevision(
            version.number,
            version.reason,
            version.dated,
            version.note,
            differences(game.schema.write(before), game.schema.write(after))
            or differences(_program_cells(game, before), _program_cells(game, after)),
        )
        for (_, before), (version, after) in pairwise(
            (v, decode_card(game, v.data)) for v in versions
        )
        if all(each.version != version.number for each in theirs)
    ]
    return sorted([*theirs, *own], key=lambda each: each.version or 0)


def _program_cells(game: AnyGame, card: CardData) -> dict[str, str]:
    return {"the_table_applies": describe_program(game, card)}


def _legality(format: FormatRules, key: str, printings: list[PrintingData]) -> Legality:
    copies = format.limits.get(key)
    if copies == 0:
        status = "banned"
    elif not any(map(format.allows, printings)):
        status = "not legal"
    else:
        status = "legal" if copies is None else "limited"
    return Legality(format.key, format.name, status, copies)
