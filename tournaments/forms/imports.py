from django import forms

from games.registry import game_choices


class EventImportForm(forms.Form):
    game = forms.ChoiceField(choices=game_choices)
    file = forms.FileField(
        label="A file of results",
        required=False,
        help_text="CSV, a workbook, or an exported event.",
    )
    text = forms.CharField(
        label="Or paste the rows",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 6, "spellcheck": "false"}),
    )
    name = forms.CharField(
        label="The event's name", max_length=100, required=False, help_text="Blank: as the file's."
    )
    rated = forms.BooleanField(label="Count the results towards ratings", required=False)
    pair = forms.BooleanField(label="Pair the next round", required=False)

    def clean(self) -> None:
        given = [self.cleaned_data.get("file"), self.cleaned_data.get("text", "").strip()]
        if not self.errors and sum(map(bool, given)) != 1:
            raise forms.ValidationError("Choose a file or paste the rows: one of the two.")
