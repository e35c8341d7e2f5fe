"""The only code that writes released cards. Callers are inside `changing_cards`."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import date, datetime

from django.core.exceptions import ValidationError
from django.utils import timezone

from cards.batches import batches
from cards.differences import differences
from cards.models import Card, CardVersion, Printing
from cards.search import tags
from cards.search.columns import search_fields
from cards.services.errata import Rewording, follow_errata
from cards.storage import decode_card, encode_card
from games.core.cards import CardData
from games.core.game import AnyGame
from games.core.samples import SAMPLE_SET
from hall import steady

Reason = CardVersion.Reason


@dataclass(frozen=True)
class CardUpdate:
    """One change to a game's cards. It has a single timestamp, so no event sees half of it."""

    game: AnyGame
    #: The revision of the game's cards before this change.
    revision: str
    note: str = ""
    dated: date = field(default_factory=timezone.localdate)
    at: datetime = field(default_factory=steady.now)
    #: The id of the card that each normalized name has been renamed to.
    renamed: dict[str, int] = field(default_factory=dict)
    #: The note and date of each card's erratum that has its own, by normalized name.
    reasons: Mapping[str, tuple[str, date]] = field(default_factory=dict)

    def with_note(self, note: str, dated: date | None = None) -> "CardUpdate":
        """Return a copy with the reason and date for its errata."""
        ensure_not_future(dated)
        return replace(self, note=note.strip(), dated=dated or self.dated)


def ensure_not_future(dated: date | None) -> None:
    if dated and dated > timezone.localdate():
        message = "It takes effect when it is saved, so its date cannot be in the future."
        raise ValidationError({"dated": message})


def save_wordings(update: CardUpdate, wordings: Mapping[str, CardData]) -> dict[str, int]:
    """Create each card, or add a version if it changed. Return the ids by normalized name."""
    ids: dict[str, int] = {}
    for keys in batches(sorted(wordings)):
        present = CardVersion.objects.select_related("card").filter(
            card__game=update.game.key, card__key__in=keys, ended_at=None
        )
        versions = {version.card.key: version for version in present}
        ids |= {key: version.card_id for key, version in versions.items()}
        _add_versions(update, [(v, wordings[key]) for key, v in versions.items()])
        ids |= _create_cards(update, {key: wordings[key] for key in keys if key not in versions})
    return ids


def end_printings(update: CardUpdate, printing_ids: Iterable[int]) -> None:
    for batch in batches(printing_ids):
        printings = Printing.objects.filter(pk__in=batch)
        printings.update(removed_at=update.at)
        _update_printing_tags(printings.values_list("card", flat=True))


def add_printings(update: CardUpdate, printings: Iterable[Printing]) -> None:
    for batch in batches(printings):
        for printing in batch:
            printing.added_at = update.at
        Printing.objects.bulk_create(batch)
        _update_printing_tags(printing.card_id for printing in batch)


def _update_printing_tags(card_ids: Iterable[int | None]) -> None:
    """Update the cards' search tags, and unlist any card that has no printing left."""
    found: dict[int, list[tags.Tag]] = {pk: [] for pk in card_ids if pk is not None}
    live = Printing.objects.live().filter(card__in=list(found))
    for pk, set_id, rarity, kind in live.values_list("card", "set", "rarity", "kind"):
        found[pk] += [("set", set_id), ("rarity", rarity), ("printing", kind)]
    alike = defaultdict(list)
    for pk, each in found.items():
        alike[tags.encode(each)].append(pk)
    for printed, ids in alike.items():
        Card.objects.filter(pk__in=ids).update(printed=printed, listed=bool(printed))


def _create_cards(update: CardUpdate, wordings: Mapping[str, CardData]) -> dict[str, int]:
    game = update.game
    cards = Card.objects.bulk_create(
        Card(game=game.key, key=key, **search_fields(game.schema, wording))
        for key, wording in wordings.items()
    )
    CardVersion.objects.bulk_create(
        CardVersion(
            card_id=card.pk,
            number=1,
            data=encode_card(wordings[card.key]),
            reason=Reason.ISSUED,
            dated=update.dated,
        )
        for card in cards
    )
    return {card.key: card.pk for card in cards}


def _add_versions(update: CardUpdate, pairs: Iterable[tuple[CardVersion, CardData]]) -> None:
    game, schema = update.game, update.game.schema
    ended, cards, versions, reworded = [], [], [], []
    for version, after in pairs:
        card, before = version.card, decode_card(game, version.data)
        if before == after:
            continue
        changed = differences(schema.write(before), schema.write(after))
        reason = _reason(card, after, reworded=bool(changed))
        note, dated = update.reasons.get(card.key, (update.note, update.dated))
        ended.append(version.pk)
        cards.append(Card(game=game.key, key=card.key, **search_fields(schema, after)))
        versions.append(
            CardVersion(
                card_id=card.pk,
                number=version.number + 1,
                data=encode_card(after),
                reason=reason,
                note=note if reason is Reason.ERRATUM else "",
                dated=dated,
            )
        )
        if reason is Reason.ERRATUM:
            reworded.append(Rewording(card.pk, before, after, changed))
    CardVersion.objects.filter(pk__in=ended).update(ended_at=update.at)
    CardVersion.objects.bulk_create(versions)
    Card.objects.bulk_create(
        cards,
        update_conflicts=True,
        unique_fields=["game", "key"],
        update_fields=["name", "sample", "manual", "words", "chosen", "facts"],
    )
    replaced = [version.card_id for version in versions if version.reason is Reason.REPLACED]
    samples = Printing.objects.live().filter(card__in=replaced, set__code=SAMPLE_SET)
    end_printings(update, samples.values_list("pk", flat=True))
    follow_errata(game, reworded)


def _reason(card: Card, after: CardData, *, reworded: bool) -> Reason:
    if not card.listed:
        return Reason.ISSUED
    if card.sample and not after.sample:
        return Reason.REPLACED
    if not reworded:
        return Reason.RECOMPILED
    return Reason.SAMPLE if after.sample else Reason.ERRATUM
