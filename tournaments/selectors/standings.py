"""Standings, worked out from the stored results."""

from collections import defaultdict
from fractions import Fraction

from django.db.models import Exists, OuterRef, Q, QuerySet

from matches.models import Result
from tournaments.models import Entry, Event, Pairing, Place
from tournaments.standings import Outcome, Scoring, Standing, standings


def scoring_of(event: Event) -> Scoring:
    return Scoring(
        event.win_points,
        event.draw_points,
        event.loss_points,
        Fraction(event.floor),
        event.tiebreaker_keys,
    )


def playing(event: Event) -> Q:
    """The entries that the next round pairs."""
    active = Q(status=Entry.Status.ACTIVE)
    return active & Q(checked_in=True) if event.needs_check_in else active


def swiss_pairings(event: Event, through: int | None = None) -> QuerySet[Pairing]:
    """Those that count in the standings."""
    pairings = Pairing.objects.filter(
        round__event=event, round__knockout=False, round__published_at__isnull=False
    )
    return pairings if through is None else pairings.filter(round__number__lte=through)


def standings_of(event: Event, through: int | None = None) -> list[Standing]:
    """The Swiss standings, now or after a round. `Standing.entry` is an entry's id."""
    outcomes = outcomes_of(swiss_pairings(event, through))
    placed = Place.objects.filter(entry=OuterRef("pk"), round__published_at__isnull=False)
    ranked = event.entries.filter(playing(event) | Exists(placed)).order_by("lot", "id")
    return standings(list(ranked.values_list("pk", flat=True)), outcomes, scoring_of(event))


def own_standing(entry: Entry) -> Standing:
    """From the entry's own tables alone, so only its points, record and lines hold."""
    outcomes = outcomes_of(swiss_pairings(entry.event).filter(places__entry=entry))
    involved = list({entry.pk, *(other for outcome in outcomes for other in outcome.entries)})
    table = standings(involved, outcomes, scoring_of(entry.event))
    return next(standing for standing in table if standing.entry == entry.pk)


def outcomes_of(pairings: QuerySet[Pairing]) -> list[Outcome]:
    """A table counts once its result is confirmed."""
    decided = Q(match__result__status=Result.Status.CONFIRMED) | Q(games__isnull=False)
    rows = list(
        pairings.filter(decided)
        .order_by()
        .values_list(
            "pk",
            "round__number",
            "games",
            "match__result__wins",
            "match__result__draws",
            "match__result__forfeit",
        )
    )
    seated: dict[int, tuple[int, ...]] = defaultdict(tuple)
    for pairing, entry in Place.objects.filter(pairing__in=pairings).values_list(
        "pairing", "entry"
    ):
        seated[pairing] += (entry,)
    return [
        Outcome(number, seated[pk], tuple(games[:2]), games[2])
        if games
        else Outcome(number, seated[pk], tuple(wins), draws, forfeit)
        for pk, number, games, wins, draws, forfeit in rows
        # A round may have been taken back between the two queries.
        if pk in seated
    ]
