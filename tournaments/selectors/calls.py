"""The judge calls that are open. The desk, the judges' phones and every seat ask for them."""

from django.db.models import QuerySet

from hall.prepared import prepared
from tournaments.models import Event, JudgeCall


def open_calls(event: Event) -> list[JudgeCall]:
    """Return the calls, the longest wait first."""
    return _in_event(event.pk)


def open_call_at(pairing_id: int) -> JudgeCall | None:
    return _at_table.first(pairing_id)


@prepared
def _in_event(event_id: int) -> QuerySet[JudgeCall]:
    calls = JudgeCall.objects.filter(pairing__round__event=event_id, answered_at=None)
    return calls.select_related("pairing", "claimed_by")


@prepared
def _at_table(pairing_id: int) -> QuerySet[JudgeCall]:
    calls = JudgeCall.objects.filter(pairing=pairing_id, answered_at=None)
    return calls.select_related("claimed_by")
