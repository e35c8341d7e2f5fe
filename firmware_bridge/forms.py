from typing import Any

from django import forms

from firmware_bridge.models import Counter
from firmware_bridge.protocol import MAX_LINE_LENGTH
from firmware_bridge.totals import CHORDS, MAX_HEALTH, MAX_POINTS


class QuickForm(forms.Form):
    """The panel draws its own fields, so a fault is told in a sentence that names the field."""

    def checked(self) -> dict[str, Any]:
        if not self.is_valid():
            told = [f"{name.capitalize()}: {faults[0]}" for name, faults in self.errors.items()]
            raise forms.ValidationError(told)
        return self.cleaned_data


class PairForm(QuickForm):
    kind = forms.ChoiceField(choices=Counter.Kind)


class PointsForm(QuickForm):
    attack = forms.IntegerField(min_value=0, max_value=MAX_POINTS)
    defense = forms.IntegerField(min_value=0, max_value=MAX_POINTS)


class TotalsForm(PointsForm):
    health = forms.IntegerField(min_value=-MAX_HEALTH, max_value=MAX_HEALTH)


class RoundForm(QuickForm):
    round = forms.IntegerField(min_value=1, max_value=99)


class RoundTotalsForm(RoundForm, PointsForm):
    pass


class PressForm(QuickForm):
    chord = forms.TypedChoiceField(choices=[(key, key) for key in CHORDS], coerce=CHORDS.get)
    key = forms.CharField(max_length=64)


class LineForm(QuickForm):
    """With no line, the page only asks whether the board is to be set."""

    line = forms.CharField(required=False, max_length=MAX_LINE_LENGTH)
    key = forms.CharField(required=False, max_length=64)


class ShownForm(QuickForm):
    reading = forms.IntegerField()
