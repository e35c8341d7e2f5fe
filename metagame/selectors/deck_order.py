"""Orders a search for decks by date or by results."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from decks.models import Deck, DeckVersion
from decks.overview import DeckSummary, summarize_decks
from metagame.counting import Record
from metagame.models import Play
from metagame.selectors.scope import SUMS

ORDERS = {"newest": "Newest first", "oldest": "Oldest first", "results": "Best results first"}


@dataclass(frozen=True)
class FoundDeck(DeckSummary):
    #: In events with open lists.
    record: Record


def ordered_ids(decks: QuerySet[Deck], order: str, *, own: bool = False) -> Any:
    """Return these decks' ids in one of `ORDERS`, for a paginator. They come newest first.

    Results go by the low end of the win rate's interval, so 9–1 comes before 1–0.
    """
    ids = decks.values_list("pk", flat=True)
    if order != "results":
        return ids.reverse() if order == "oldest" else ids
    records = _records(decks.values("pk"), own)
    lows = {pk: rate.low for pk, record in records.items() if (rate := record.win_rate)}
    return sorted(ids, key=lambda pk: -lows.get(pk, -1))


def found_decks(decks: QuerySet[Deck], ids: Iterable[int], *, own: bool = False) -> list[FoundDeck]:
    """Describe one page of `ordered_ids`. Pass `own` to both only for the decks' owner."""
    ids = list(ids)
    rows, records = decks.in_bulk(ids), _records(ids, own)
    return [
        FoundDeck(**vars(each), record=records.get(each.deck.pk, Record()))
        for each in summarize_decks((rows[pk] for pk in ids if pk in rows), drafts=own)
    ]


def _records(deck_ids: Iterable[object], own: bool) -> dict[int, Record]:
    versions = DeckVersion.objects.filter(deck__in=deck_ids)
    visible = versions if own else versions.filter(shared=True)
    plays = Play.objects.filter(registration__version__in=visible)
    sums = plays.values_list("registration__version__deck").annotate(**SUMS)
    return {pk: Record(*results) for pk, *results in sums}
