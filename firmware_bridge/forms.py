from django import forms

from firmware_bridge.models import Counter
from firmware_bridge.protocol import MAX_LINE_LENGTH
from firmware_bridge.totals import CHORDS, MAX_HEALTH, MAX_POINTS


class PairForm(forms.Form):
    kind = forms.ChoiceField(choices=Counter.Kind)


class PointsForm(forms.Form):
    attack = forms.IntegerField(min_value=0, max_value=MAX_POINTS)
    defense = forms.IntegerField(min_value=0, max_value=MAX_POINTS)


class TotalsForm(PointsForm):
    health = forms.IntegerField(min_value=-MAX_HEALTH, max_value=MAX_HEALTH)


class RoundNumberForm(forms.Form):
    round = forms.IntegerField(min_value=1, max_value=99)


class RoundTotalsForm(RoundNumberForm, PointsForm):
    pass


class PressForm(forms.Form):
    chord = forms.TypedChoiceField(choices=[(key, key) for key in CHORDS], coerce=CHORDS.get)
    key = forms.CharField(max_length=64)


class CounterLineForm(forms.Form):
    """A line read by the browser. With no line, it only asks for new totals to set."""

    line = forms.CharField(required=False, max_length=MAX_LINE_LENGTH)
    key = forms.CharField(required=False, max_length=64)


class SeenReadingForm(forms.Form):
    reading = forms.IntegerField()
