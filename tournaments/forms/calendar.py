from datetime import date

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator

from games.registry import game_choices

MONTH_FORMAT = "%Y-%m"
#: The months on either side of these must be dates too.
MONTH_VALIDATORS = [MinValueValidator(date(1900, 1, 1)), MaxValueValidator(date(9998, 12, 1))]


class CalendarForm(forms.Form):
    month = forms.DateField(
        required=False, input_formats=[MONTH_FORMAT], validators=MONTH_VALIDATORS
    )
    game = forms.ChoiceField(required=False, choices=game_choices)
