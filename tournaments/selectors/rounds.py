from collections import Counter
from datetime import datetime
from itertools import combinations
from typing import Literal, NamedTuple

from django.db.models import Count, Prefetch, Q, QuerySet

from accounts.actors import Actor
from hall.prepared import prepared
from matches.models import Match, Result
from tournaments.access import duty_of
from tournaments.models import Entry, Event, Pairing, PairingSide, Round
from tournaments.pairing import all_have_met, default_rounds
from tournaments.selectors.bracket import bracket_of
from tournaments.selectors.round_robin import rounds_played, scheduled_rounds
from tournaments.selectors.standings import playing_filter
from tournaments.slips import SlipBox, slip_boxes

Step = Literal["swiss", "cut", "bracket", "finish"]


def published_rounds(event: Event) -> QuerySet[Round]:
    return event.rounds.exclude(published_at=None)


def visible_rounds(event: Event, *, by: Actor) -> QuerySet[Round]:
    """Return the rounds that `by` may see. Only the staff see a preview."""
    return event.rounds.all() if duty_of(by, event) else published_rounds(event)


def current_round(event: Event) -> Round | None:
    if round := _last_published.first(event.pk):
        round.event = event
    return round


def last_round(event: Event) -> Round | None:
    """Return the last round, which may be a preview."""
    if round := _last.first(event.pk):
        round.event = event
    return round


def rounds_so_far(event: Event) -> list[Round]:
    return _published(event.pk)


@prepared
def _last(event_id: int) -> QuerySet[Round]:
    return Round.objects.filter(event=event_id).order_by("-number")[:1]


@prepared
def _published(event_id: int) -> QuerySet[Round]:
    return Round.objects.filter(event=event_id).exclude(published_at=None)


@prepared
def _last_published(event_id: int) -> QuerySet[Round]:
    published = Round.objects.filter(event=event_id).exclude(published_at=None)
    return published.order_by("-number")[:1]


def with_details(pairings: QuerySet[Pairing]) -> QuerySet[Pairing]:
    """Preload the match, entries and players of each pairing, in a fixed number of queries."""
    places = Prefetch("places", PairingSide.objects.select_related("entry"))
    pairings = pairings.select_related("round", "match__result")
    return pairings.prefetch_related(places, "places__entry__members")


def tables_of(round: Round) -> QuerySet[Pairing]:
    return with_details(round.pairings.all())


def open_tables(event: Event) -> QuerySet[Pairing]:
    """Return the tables of any round that have no confirmed result."""
    tables = Pairing.objects.filter(round__event=event).exclude(match=None)
    return tables.exclude(match__result__status=Result.Status.CONFIRMED)


class Progress(NamedTuple):
    """Counts a round's tables. `out`, `earlier` and `disputed` take in the earlier rounds."""

    tables: int
    results: int
    out: int
    earlier: int
    disputed: int


def round_progress(round: Round) -> Progress:
    counts = Counter[str]()
    for round_id, status, count in _tables_by_status(round.event_id):
        is_own, is_out = round_id == round.pk, status != Result.Status.CONFIRMED
        counts.update(
            tables=count * is_own,
            results=count * (is_own and not is_out),
            out=count * is_out,
            earlier=count * (is_out and not is_own),
            disputed=count * (status == Result.Status.DISPUTED),
        )
    return Progress(*(counts[name] for name in Progress._fields))


@prepared
def _tables_by_status(event_id: int) -> QuerySet[Pairing, tuple[int, str | None, int]]:
    tables = Pairing.objects.filter(round__event=event_id).exclude(match=None).order_by()
    return tables.values_list("round", "match__result__status").annotate(Count("pk"))


def open_table_of(entry: Entry) -> Pairing | None:
    return open_tables(entry.event).filter(places__entry=entry).order_by("round__number").last()


def latecomers_to_seat(round: Round) -> list[Entry]:
    """Return a late entry that could still play this round, and an opponent who is free too."""
    event = round.event
    if round.knockout or len(_without_a_match(event.pk, round.pk)) < 2:
        return []
    if not open_tables(event).exists():
        return []
    playing = event.entries.filter(playing_filter(event)).prefetch_related("members")
    if event.is_round_robin:
        resting = playing.filter(places__round=round, places__pairing__kind=Pairing.Kind.REST)
        pairs = (list(pair) for pair in combinations(resting, 2))
        played = rounds_played(event)
        return next((p for p in pairs if not all_have_met(played, [e.pk for e in p])), [])
    alone = round.places.filter(pairing__penalties=None).values("entry")
    with_bye = list(playing.filter(pk__in=alone.filter(pairing__kind=Pairing.Kind.BYE))[:1])
    missed = Q(pk__in=alone.filter(pairing__kind=Pairing.Kind.LOSS))
    late = list(playing.filter(missed | ~Q(pk__in=round.places.values("entry")))[:2])
    pair = [*with_bye, *late][:2]
    return pair if len(pair) == 2 else []


@prepared
def _without_a_match(event_id: int, round_id: int) -> QuerySet[Entry, int]:
    alone = PairingSide.objects.filter(round=round_id, pairing__match=None).values("entry")
    seated = PairingSide.objects.filter(round=round_id).values("entry")
    active = Entry.objects.filter(event=event_id, status=Entry.Status.ACTIVE).order_by()
    return active.filter(Q(pk__in=alone) | ~Q(pk__in=seated)).values_list("pk", flat=True)[:2]


def paused_since(match: Match) -> datetime | None:
    return _paused_at.first(match.pk)


@prepared
def _paused_at(match_id: int) -> QuerySet[Round, datetime | None]:
    return Round.objects.filter(pairings__match=match_id).values_list("paused_at", flat=True)


def slip_boxes_for(pairing: Pairing) -> list[SlipBox]:
    match = pairing.match
    if match is None:
        return []
    best_of = 1 if match.running_total else match.best_of
    return slip_boxes(len(pairing.places.all()), best_of, draws=not pairing.round.knockout)


def starting_entries(event: Event) -> QuerySet[Entry]:
    """Return the entries that were paired in round one, or that would be if it began now."""
    if event.started_at is None:
        return event.entries.filter(playing_filter(event))
    return Entry.objects.filter(pk__in=_paired_in_round_one(event.pk).values("entry"))


def _paired_in_round_one(event_id: int) -> QuerySet[PairingSide]:
    first = PairingSide.objects.filter(round__event=event_id, round__number=1)
    return first.exclude(pairing__kind=Pairing.Kind.LOSS)


def planned_rounds(event: Event) -> int:
    """Return the number of rounds before any bracket."""
    if event.is_knockout:
        return 0
    if event.is_round_robin:
        return scheduled_rounds(event)
    if event.planned_rounds:
        return event.planned_rounds
    paired = _first_round_size.first(event.pk) if event.started_at else None
    return default_rounds(paired or starting_entries(event).count())


@prepared
def _first_round_size(event_id: int) -> QuerySet[PairingSide, int]:
    paired = _paired_in_round_one(event_id).order_by().values("round")
    return paired.annotate(size=Count("pk")).values_list("size", flat=True)


def next_step(event: Event) -> Step:
    """Return what follows the last published round, if the event goes to plan."""
    if knockout := bracket_of(event):
        return "finish" if knockout.finished else "bracket"
    if event.is_knockout:
        return "bracket"
    if len(rounds_so_far(event)) < planned_rounds(event):
        return "swiss"
    return "cut" if event.cut_size else "finish"
