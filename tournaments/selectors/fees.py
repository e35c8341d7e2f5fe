from collections.abc import Collection
from decimal import Decimal
from typing import NamedTuple

from tournaments.models import Entry, Event


class FeeTotals(NamedTuple):
    paid: int
    unpaid: int
    taken: Decimal
    due: Decimal


def fee_totals(event: Event, entries: Collection[Entry]) -> FeeTotals:
    """Add up the fees. Whoever paid and left still counts, and only those still in are asked."""
    paid = sum(entry.paid_at is not None for entry in entries)
    owing = (entry.paid_at is None and entry.status in Entry.STAYED for entry in entries)
    unpaid = sum(owing) if event.fee else 0
    fee = event.fee or Decimal(0)
    return FeeTotals(paid, unpaid, paid * fee, unpaid * fee)
