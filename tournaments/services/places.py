"""Stores a finished event's places, for the pages that span many events."""

from collections.abc import Iterator

from django.db.models import Q

from hall.bulk import Row, insert_rows
from tournaments.hooks import finished_event_changed
from tournaments.models import Entry, Event, EventVersion, Pairing, PairingSide, Place
from tournaments.selectors.placings import placings_of
from tournaments.selectors.standings import scoring_of, table_results
from tournaments.standings import compute_standings

_COLUMNS = (
    *("entry_id", "place", "out_of", "champion", "points"),
    *("wins", "losses", "draws", "played", "disqualified"),
)


def store_places(event_id: int) -> None:
    """Rewrite the event's places, or delete them if it has been reopened.

    `raise_version` calls this after every change to a finished event, and holds the lock for it.
    """
    event = Event.objects.get(pk=event_id)
    Place.objects.filter(event=event).delete()
    if event.finished:
        insert_rows(Place, _COLUMNS, list(_rows(event)), event_id=event_id)
    EventVersion.objects.filter(event=event).update(has_places=event.finished)
    finished_event_changed(event)


def _rows(event: Event) -> Iterator[Row]:
    placings = placings_of(event)
    ranked = [placing.standing.entry for placing in placings]
    knockout = Pairing.objects.filter(
        round__event=event, round__knockout=True, round__published_at__isnull=False
    )
    in_cut = table_results(knockout) if event.has_bracket else []
    cut = {row.entry: row for row in compute_standings(ranked, in_cut, scoring_of(event))}
    contested = Q(pairing__match__result__forfeit=False) | Q(pairing__games__isnull=False)
    seated = PairingSide.objects.filter(contested, round__event=event)
    came = set(seated.values_list("entry", flat=True))
    barred = event.entries.filter(status=Entry.Status.DISQUALIFIED)
    disqualified = set(barred.values_list("pk", flat=True))
    for place, swiss, champion in placings:
        entry = swiss.entry
        points = cut[entry].points if event.is_knockout else swiss.points
        record = [sum(both) for both in zip(swiss.record, cut[entry].record, strict=True)]
        flags = entry in came or record[0] > 0, entry in disqualified
        yield entry, place, len(placings), champion, points, *record, *flags
