"""What a judge reads before giving a penalty: those so far, and what a repeat suggests."""

from collections import defaultdict
from datetime import timedelta
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from accounts import audit
from accounts.actors import Actor
from accounts.readers import opponents_of
from tournaments.access import reads_hidden_lists
from tournaments.models import Entry, Event, Infraction, Penalty
from tournaments.models.judging import SEVERITIES

#: How far back, and how many of, a player's penalties from other events a judge sees.
HISTORY_SPAN, HISTORY_LENGTH = timedelta(days=365), 20
_LADDER = [kind for kind, _ in SEVERITIES]


class Suggestion(NamedTuple):
    infraction: Infraction
    #: How many penalties the entry has for it in this event.
    earlier: int
    kind: str

    @property
    def label(self) -> str:
        return Penalty.Kind(self.kind).label


def penalties_of(event: Event) -> QuerySet[Penalty]:
    """Return all of an event's penalties, the first first. They are for whoever `is_judge`."""
    penalties = Penalty.objects.filter(entry__event=event)
    related = penalties.select_related("entry__event", "given_by", "pairing__round")
    return related.prefetch_related("entry__members")


def suggestions_for(entry: Entry) -> list[Suggestion]:
    """Return each infraction's usual penalty, or for a repeat the step above the hardest so far."""
    steps = defaultdict(list)
    for infraction_id, kind in entry.penalties.values_list("infraction", "kind"):
        steps[infraction_id].append(Penalty.Kind.values.index(kind) + 1)
    suggestions = []
    for infraction in Infraction.objects.filter(retired=False):
        earlier = steps[infraction.pk]
        step = min(max([_LADDER.index(infraction.usual_penalty), *earlier]), len(_LADDER) - 1)
        suggestions.append(Suggestion(infraction, len(earlier), _LADDER[step]))
    return suggestions


def why_history_is_hidden(actor: Actor, entry: Entry) -> str:
    """Return why the actor may not see the entry's penalties from other events, or "".

    Anyone who makes an event can type any name into it, so being entered is not enough.
    """
    players = {member.player_id for member in entry.members.all()}
    if not reads_hidden_lists(actor, entry.event) or players & opponents_of(actor):
        return "Penalties from other events are only for judges who play in no event with them."
    if entry.event.finished:
        return "Penalties from other events are not shown once the event is finished."
    if not entry.places.exclude(pairing__match=None).exists():
        return "Penalties from other events are shown once they have had a table in this one."
    return ""


def history_of(entry: Entry) -> QuerySet[Penalty]:
    """Return the recent penalties of the entry's players in other events, the latest first."""
    players = [member.player_id for member in entry.members.all()]
    theirs = Entry.objects.filter(members__player__in=players, members__player__erased_at=None)
    penalties = Penalty.objects.filter(entry__in=theirs, given_at__gt=timezone.now() - HISTORY_SPAN)
    return penalties.exclude(entry=entry).order_by("-given_at", "-pk")


def read_history(entry: Entry, *, by: Actor) -> list[Penalty]:
    """Return the history if `by` may see it. The reading is logged under each of the players."""
    if why_history_is_hidden(by, entry):
        return []
    if found := list(history_of(entry).select_related("entry__event")[:HISTORY_LENGTH]):
        text = f"Read their penalties from other events, as a judge of {entry.event}."
        for member in entry.members.all():
            audit.record_reading(member.player, text, by=by)
    return found


def reads_as_history(actor: Actor, penalty: Penalty) -> bool:
    """Return whether the actor judges one of the penalised players in another event."""
    entries = Entry.objects.filter(members__player__in=penalty.entry.members.values("player"))
    return any(
        not why_history_is_hidden(actor, entry) and history_of(entry).contains(penalty)
        for entry in entries.filter(event__status=Event.Status.RUNNING)
    )
