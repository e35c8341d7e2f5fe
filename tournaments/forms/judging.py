"""The judges' forms: penalties, infractions, deck checks and announcements."""

from collections.abc import Sequence
from typing import Any

from django import forms

from hall.forms import WholeNumberField
from hall.revisions import RevisionForm
from matches.models import MAX_ANNOUNCEMENT
from tournaments.models import DeckCheck, Penalty
from tournaments.models.judging import MAX_INFRACTION_NAME, SEVERITIES
from tournaments.selectors.conduct import Suggestion


class PenaltyForm(forms.Form):
    infraction = forms.TypedChoiceField(coerce=int, empty_value=None, required=False)
    kind = forms.ChoiceField(label="Penalty", choices=Penalty.Kind.choices)
    reason = forms.CharField(
        max_length=200, required=False, help_text="Only the player and this event's judges see it."
    )

    def __init__(self, data: Any, suggestions: Sequence[Suggestion]) -> None:
        super().__init__(data)
        listed = [(each.infraction.pk, _describe(each)) for each in suggestions]
        infraction: Any = self.fields["infraction"]
        infraction.choices = [("", "Not on the list"), *listed]


def _describe(suggestion: Suggestion) -> str:
    repeat = f" ({suggestion.earlier} so far)" if suggestion.earlier else ""
    return f"{suggestion.infraction}{repeat}"


class InfractionForm(RevisionForm):
    name = forms.CharField(max_length=MAX_INFRACTION_NAME)
    usual_penalty = forms.ChoiceField(choices=SEVERITIES)


class ChangeInfractionForm(InfractionForm):
    retired = forms.BooleanField(required=False, label="Retired: judges are no longer offered it")


class DeckCheckForm(forms.Form):
    """One entry's part of a table's check."""

    outcome = forms.ChoiceField(choices=DeckCheck.Outcome.choices, widget=forms.RadioSelect)
    note = forms.CharField(max_length=200, required=False)


class AnnouncementForm(forms.Form):
    text = forms.CharField(
        label="Tell the room",
        max_length=MAX_ANNOUNCEMENT,
        widget=forms.Textarea({"rows": 2}),
        help_text="It is public. It shows on every phone and the projector until it is taken down.",
    )


class ClaimForm(forms.Form):
    take_from = WholeNumberField(required=False)


class TableNumberForm(forms.Form):
    table = WholeNumberField()
