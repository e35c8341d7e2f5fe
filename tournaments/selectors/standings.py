"""Computes an event's standings from its stored results."""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction

from django.db.models import Exists, OuterRef, Q, QuerySet

from matches.models import Result
from matches.scores import Score
from tournaments.models import Entry, Event, Pairing, PairingSide
from tournaments.selectors.rows import TableRow
from tournaments.standings import Scoring, Standing, TableResult, compute_standings


def scoring_of(event: Event) -> Scoring:
    points = event.win_points, event.draw_points, event.loss_points
    return Scoring(*points, Fraction(event.floor), event.tiebreaker_keys)


def playing_filter(event: Event) -> Q:
    """Return the filter for the entries that the next round pairs."""
    active = Q(status=Entry.Status.ACTIVE)
    return active & Q(checked_in=True) if event.needs_check_in else active


def swiss_pairings(event: Event, through: int | None = None) -> QuerySet[Pairing]:
    """Return the pairings that count in the standings."""
    pairings = Pairing.objects.filter(
        round__event=event, round__knockout=False, round__published_at__isnull=False
    )
    return pairings if through is None else pairings.filter(round__number__lte=through)


def standings_of(event: Event, through: int | None = None) -> list[Standing]:
    """Return the Swiss standings, now or after a round. `Standing.entry` is an entry's id."""
    outcomes = table_results(swiss_pairings(event, through))
    placed = PairingSide.objects.filter(entry=OuterRef("pk"), round__published_at__isnull=False)
    # A seed whose first match is a bye has no place in a round yet.
    bracket = event.rounds.filter(knockout=True, published_at__isnull=False)
    seeded = Q(Exists(bracket), seed__isnull=False)
    left_behind = Q(out_after__isnull=False)
    ranked = event.entries.filter(playing_filter(event) | Exists(placed) | seeded | left_behind)
    rows = list(ranked.order_by("lot", "id").values_list("pk", "counted_meetings", "out_after"))
    counted = {pk: count for pk, count, _ in rows if count is not None}
    out = {pk: after for pk, _, after in rows if after and (through is None or after < through)}
    return compute_standings([pk for pk, *_ in rows], outcomes, scoring_of(event), counted, out)


def own_standing(entry: Entry, played: Iterable[TableRow]) -> Standing:
    """Compute a standing from one entry's tables. Its rank and OMW and OGW are not valid."""
    played = list(played)
    outcomes = [
        _table_result(
            table.round_number, tuple(e.pk for e in table.entries), table.games, table.score
        )
        for table in played
        if not table.knockout and (table.score or table.games)
    ]
    involved = list({entry.pk, *(other for outcome in outcomes for other in outcome.entries)})
    met = (other for table in played for other in table.entries)
    counted = {e.pk: e.counted_meetings for e in met if e.counted_meetings is not None}
    table = compute_standings(involved, outcomes, scoring_of(entry.event), counted)
    return next(standing for standing in table if standing.entry == entry.pk)


def table_results(pairings: QuerySet[Pairing]) -> list[TableResult]:
    """Return the byes, the assigned losses, and the tables with a confirmed result."""
    decided = Q(match__result__status=Result.Status.CONFIRMED) | Q(games__isnull=False)
    result = [f"match__result__{name}" for name in ("wins", "draws", "forfeit", "all_lose")]
    decided_pairings = pairings.filter(decided).order_by()
    rows = list(decided_pairings.values_list("pk", "round__number", "games", *result))
    seated: dict[int, tuple[int, ...]] = defaultdict(tuple)
    places = PairingSide.objects.filter(pairing__in=pairings)
    for pairing, entry in places.values_list("pairing", "entry"):
        seated[pairing] += (entry,)
    return [
        _table_result(
            number, seated[pk], games, wins and Score(tuple(wins), draws, forfeit, all_lose)
        )
        for pk, number, games, wins, draws, forfeit, all_lose in rows
        # A round may have been taken back between the two queries.
        if pk in seated
    ]


def _table_result(
    round: int, entries: tuple[int, ...], games: list[int] | None, score: Score | None
) -> TableResult:
    """Convert a table's `score`, or the `games` of a bye or an assigned loss."""
    if score:
        return TableResult(round, entries, score.wins, score.draws, score.forfeit or score.all_lose)
    assert games is not None
    return TableResult(round, entries, tuple(games[:2]), games[2])
