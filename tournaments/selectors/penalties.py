"""The penalties that a table's score must count, and those that wait for a table."""

from collections import defaultdict

from django.db.models import QuerySet

from hall.prepared import prepared
from matches.scores import Score
from tournaments.models import Entry, Event, Pairing, Penalty
from tournaments.selectors.rounds import open_tables


def losses_at(pairing: Pairing) -> list[Penalty]:
    """Return the penalties that were applied at this table."""
    return list(pairing.penalties.select_related("entry").prefetch_related("entry__members"))


def losses_at_open_tables(event: Event) -> dict[int, list[Penalty]]:
    """Return, by table, the losses that a result still has to count."""
    found: dict[int, list[Penalty]] = defaultdict(list)
    if not _any_loss(event.pk):
        return found
    for penalty in _losses(event).filter(pairing__in=open_tables(event)):
        assert penalty.pairing_id is not None
        found[penalty.pairing_id].append(penalty)
    return found


def losses_for_next_table(event: Event) -> list[Penalty]:
    if not _any_loss(event.pk):
        return []
    return list(_losses(event).filter(pairing=None, entry__status=Entry.Status.ACTIVE))


def contradiction(pairing: Pairing, score: Score) -> str:
    """Return which penalty the score leaves out, as a sentence, or "" if it counts them all."""
    losses = losses_at(pairing)
    if not losses or pairing.match is None:
        return ""
    for side, entry in enumerate(pairing.entries):
        own = [penalty for penalty in losses if penalty.entry_id == entry.pk]
        games = sum(penalty.kind == Penalty.Kind.GAME_LOSS for penalty in own)
        if len(own) > games and side in score.leaders:
            return f"{entry} was given the loss of this match, and this score is no loss for them."
        # A forfeit and a running total say nothing of single games.
        counts_games = not (score.forfeit or pairing.match.running_total)
        if counts_games and sum(score.wins) - score.wins[side] < games:
            given = "a game loss" if games == 1 else f"{games} game losses"
            return f"{entry} has {given} here, which this score does not count."
    return ""


@prepared
def _any_loss(event_id: int) -> QuerySet[Penalty, int]:
    losses = Penalty.objects.filter(entry__event=event_id, kind__in=Penalty.LOSSES)
    return losses.order_by().values_list("pk", flat=True)[:1]


def _losses(event: Event) -> QuerySet[Penalty]:
    losses = Penalty.objects.filter(entry__event=event, kind__in=Penalty.LOSSES)
    return losses.select_related("entry").prefetch_related("entry__members")
