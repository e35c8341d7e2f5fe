from typing import Any

from django import forms

from games.registry import game_choices
from ratings.models import MatchOutcome
from stories.played import Way

_ANY = ("", "Any")


class OpponentsForm(forms.Form):
    opponent = forms.CharField(required=False, max_length=100, widget=forms.SearchInput)
    game = forms.ChoiceField(required=False, choices=lambda: [_ANY, *game_choices()])
    way = forms.ChoiceField(label="Played", required=False, choices=[_ANY, *Way.choices])

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        # Python keeps the word "from" for itself.
        for name in ("from", "to"):
            self.fields[name] = forms.DateField(
                required=False, widget=forms.DateInput({"type": "date"})
            )


class MatchesForm(OpponentsForm):
    field_order = ("opponent", "deck", "result")
    opponent_id = forms.IntegerField(required=False, min_value=1, widget=forms.HiddenInput)
    deck = forms.CharField(required=False, max_length=200, widget=forms.Select)
    result = forms.ChoiceField(required=False, choices=[_ANY, *MatchOutcome.choices])

    def offer_decks(self, names: list[str]) -> None:
        self.fields["deck"].widget.choices = [_ANY, *((name, name) for name in names)]
