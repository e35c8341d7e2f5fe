from django import forms

from hall.forms import WholeNumberField
from tournaments.models.events import MAX_ENTRIES

MAX_POINTS = 9999


class AdvanceForm(forms.Form):
    top = WholeNumberField(label="The best", required=False, min_value=2, max_value=MAX_ENTRIES)
    points = WholeNumberField(
        label="Or all with these points", required=False, min_value=0, max_value=MAX_POINTS
    )
