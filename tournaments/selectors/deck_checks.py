"""The deck checks that were made, and the tables that are due for one."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta
from math import ceil

from django.db.models import OuterRef, QuerySet, Subquery
from django.utils import timezone

from tournaments.models import DeckCheck, Event, Pairing, PairingSide, Registration, Round

#: What a checked table gets on top of the time that the check took, for shuffling again.
SHUFFLING_MINUTES = 3
#: A check that has been open for longer was forgotten, and its length says nothing.
LONGEST_CHECK = timedelta(minutes=30)


def checks_of(event: Event) -> QuerySet[DeckCheck]:
    """Return an event's checks, the latest first. `table_id` is where the entry sits that round."""
    seated = PairingSide.objects.filter(entry=OuterRef("entry"), round__number=OuterRef("round"))
    table_id = Subquery(seated.exclude(pairing__match=None).values("pairing"))
    checks = DeckCheck.objects.filter(entry__event=event).annotate(table_id=table_id)
    related = checks.select_related("entry__event", "judge").prefetch_related("entry__members")
    return related.order_by("-pk")


def checks_at(pairing: Pairing) -> QuerySet[DeckCheck]:
    return DeckCheck.objects.filter(
        entry__in=pairing.places.values("entry"), round=pairing.round.number
    )


def tables_to_check(round: Round) -> list[int]:
    """Return the ids of the tables that a draw chooses between.

    Of the unchecked tables with no result, they are those with a registered list if any has one,
    and then those with the fewest entries that were checked in an earlier round.
    """
    checks = DeckCheck.objects.filter(entry__event=round.event_id)
    now = set(checks.filter(round=round.number).values_list("entry", flat=True))
    before = set(checks.exclude(outcome="").values_list("entry", flat=True))
    decks = Registration.objects.filter(member__event=round.event_id)
    listed = set(decks.values_list("member__entry", flat=True))
    playing = round.places.filter(pairing__match__isnull=False, pairing__match__result=None)
    tables = defaultdict(set)
    for pairing_id, entry_id in playing.values_list("pairing", "entry"):
        tables[pairing_id].add(entry_id)
    ranks = {pk: (not at & listed, len(at & before)) for pk, at in tables.items() if not at & now}
    best = min(ranks.values(), default=None)
    return [pk for pk, rank in ranks.items() if rank == best]


def minutes_owed(checks: Sequence[DeckCheck]) -> int:
    """Return the extension to offer a table for its check."""
    taken = timezone.now() - max(check.begun_at for check in checks)
    return (
        ceil(min(max(taken, timedelta()), LONGEST_CHECK) / timedelta(minutes=1)) + SHUFFLING_MINUTES
    )
