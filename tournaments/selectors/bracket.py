from collections.abc import Collection, Sequence

from django.db.models import Q, QuerySet

from hall.prepared import prepared
from tournaments.brackets import Bracket, build_bracket, top_cut
from tournaments.models import Entry, Event, Pairing, Round, Structure
from tournaments.selectors.seeding import by_starting_seed
from tournaments.selectors.standings import playing_filter, standings_of


def qualifiers(event: Event) -> list[int]:
    """Return the seeds if the bracket were drawn now. A knockout's go by hand, then by lot."""
    still_in = set(event.entries.filter(playing_filter(event)).values_list("pk", flat=True))
    ranked = [standing.entry for standing in standings_of(event)]
    if event.is_knockout:
        ranked = by_starting_seed(event, ranked)
    size = len(ranked) if event.is_knockout else event.cut_size
    return top_cut(ranked, size, dropped=set(ranked) - still_in)


@prepared
def _bracket_rounds(event_id: int) -> QuerySet[Round]:
    return Round.objects.filter(event=event_id, knockout=True, published_at__isnull=False)


def bracket_of(event: Event) -> Bracket | None:
    """Return the event's bracket, or None until its first round is published."""
    if not (rounds := _bracket_rounds(event.pk)):
        return None
    seeded = event.entries.exclude(seed=None).order_by("seed")
    seeds = [entry.pk for entry in seeded]
    left = {entry.pk for entry in seeded if entry.has_left}
    tables = Pairing.objects.filter(round__in=rounds).exclude(match=None)
    played = list(tables.select_related("match__result").prefetch_related("places"))
    winners: dict[str, int | None] = {}
    for round in rounds:
        if round.walkovers:
            trial = event_bracket(event, seeds, winners | round.walkovers)
            # A walkover beat whoever had dropped, and not one whom a correction put in their place.
            winners |= {
                match.key: match.winner
                for match in trial.matches
                if match.key in round.walkovers
                and match.decided
                and {*match.entries} - {match.winner} <= left
            }
        # After an earlier result is corrected, a played table may no longer be in the bracket.
        matches = {m.key: set(m.entries) for m in event_bracket(event, seeds, winners).matches}
        for pairing in played:
            table = [place.entry_id for place in pairing.places.all()]
            score = pairing.score
            if score and pairing.round_id == round.pk and matches.get(pairing.slot) == set(table):
                tied = [table[side] for side in score.leaders]
                winners[pairing.slot] = min(tied, key=seeds.index, default=None)
    return event_bracket(event, seeds, winners, left)


def not_knocked_out(event: Event) -> Q:
    """Return the filter that leaves out whoever missed the cut or has lost in the bracket."""
    if event.finished or (bracket := bracket_of(event)) is None:
        return Q()
    return Q(pk__in={pk for match in bracket.matches if not match.decided for pk in match.entries})


def walkover_against(entry: Entry, bracket: Bracket) -> Round | None:
    """Return the published round in which the bracket went on without the entry."""
    own = {match.key for match in bracket.matches if entry.pk in match.entries}
    for round in entry.event.rounds.exclude(published_at=None):
        if any(key in own and winner != entry.pk for key, winner in round.walkovers.items()):
            return round
    return None


def event_bracket(
    event: Event,
    seeds: Sequence[int],
    winners: dict[str, int | None] | None = None,
    dropped: Collection[int] = (),
) -> Bracket:
    structure = event.structure if event.is_knockout else event.cut_structure
    return build_bracket(seeds, winners, double=structure == Structure.DOUBLE, dropped=dropped)
