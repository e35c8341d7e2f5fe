from typing import Any

from django import forms

from broadcast.models import LEAST_DELAY, MOST_DELAY, USUAL_DELAY, Broadcast
from broadcast.services.counting import MAX_TOTAL
from hall.forms import WholeNumberField
from tournaments.selectors.rows import TableRow
from tournaments.services.arrangements import MAX_TABLE


class CameraForm(forms.Form):
    camera_table = WholeNumberField(
        label="The camera's table",
        required=False,
        min_value=1,
        max_value=MAX_TABLE,
        help_text=Broadcast._meta.get_field("camera_table").help_text,
    )


class MirrorForm(forms.Form):
    mirrored = forms.BooleanField(required=False)


class FeatureForm(forms.Form):
    stay = forms.BooleanField(required=False)
    seen = WholeNumberField(required=False, min_value=0, max_value=2**62)


class LinkForm(forms.Form):
    table = forms.TypedChoiceField(label="It shows", coerce=int, empty_value=None, required=False)
    delay_minutes = WholeNumberField(
        label="Delay in minutes",
        initial=USUAL_DELAY,
        min_value=LEAST_DELAY,
        max_value=MOST_DELAY,
        help_text="Make it longer than a card stays in a hand: the players may be watching.",
    )

    def __init__(self, data: Any, tables: list[TableRow]) -> None:
        super().__init__(data)
        playing = [(table.pk, f"{table}: {table.names}") for table in tables if table.in_play]
        field = self.fields["table"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [("", "Each feature match"), *playing]


class GameForm(forms.Form):
    game = WholeNumberField(required=False)


class TapForm(GameForm):
    place = WholeNumberField()
    change = WholeNumberField(min_value=-MAX_TOTAL, max_value=MAX_TOTAL)


class EndGameForm(GameForm):
    winner = WholeNumberField(required=False)
