import re
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict

from games.registry import game_choices
from matches.scores import Score
from tournaments.models import Pairing
from tournaments.selectors.rows import TableRow
from tournaments.slips import pod_score


class TableReportForm(forms.Form):
    """A result chosen from the slip's boxes, or in a pod the entries that came first."""

    box = forms.CharField(required=False)
    key = forms.CharField(required=False, max_length=64)

    def __init__(self, data: QueryDict, table: TableRow) -> None:
        # The browser's offline queue keeps one value for each field, so it joins ticks with commas.
        first = re.findall("[^,]+", ",".join(data.getlist("first")))
        super().__init__({**data.dict(), "first": first})
        self.boxes, self.sides = dict(table.boxes), len(table.places)
        self.fields["first"] = forms.TypedMultipleChoiceField(
            choices=[(side, side) for side in range(self.sides)], coerce=int, required=False
        )

    def score(self) -> Score:
        data = self.cleaned_data if self.is_valid() else {}
        if data.get("box") in self.boxes:
            return self.boxes[data["box"]]
        if data.get("first") and self.sides > 2:
            return pod_score(self.sides, set(data["first"]))
        raise ValidationError("Choose a result first.")


class TableScoreForm(forms.Form):
    """Lets the staff enter any score for a table."""

    draws = forms.IntegerField(label="Games drawn", min_value=0, initial=0)
    forfeit = forms.BooleanField(label="A forfeit: not played, and not rated", required=False)
    reason = forms.CharField(
        max_length=300, required=False, help_text="Only this table's players and the staff see it."
    )

    def __init__(self, data: Any, pairing: Pairing) -> None:
        score = pairing.score
        super().__init__(data, initial=vars(score) if score else None)
        self.wins = [f"wins_{side}" for side in range(len(pairing.entries))]
        for side, entry in enumerate(pairing.entries):
            self.fields[self.wins[side]] = forms.IntegerField(
                label=f"Games won by {entry}", min_value=0, initial=score.wins[side] if score else 0
            )
        if pairing.penalties.exists():
            self.fields["despite_penalty"] = forms.BooleanField(
                label="Enter it even if it does not count the penalty", required=False
            )
        self.order_fields(self.wins)

    def score(self) -> Score:
        data = self.cleaned_data
        return Score(tuple(data[name] for name in self.wins), data["draws"], data["forfeit"])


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
        label="The event's name",
        max_length=100,
        required=False,
        help_text="Blank uses the file's name.",
    )
    date = forms.DateField(
        label="Played on",
        required=False,
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
        help_text="Blank for today, or for an exported event's own date.",
    )
    series = forms.CharField(
        label="Add it to the series",
        max_length=100,
        required=False,
        empty_value=None,
        help_text="A series' name. A new name makes a new series. This finishes the event.",
    )
    rated = forms.TypedChoiceField(
        label="Count the results towards ratings",
        choices=[("", "Only if it is an exported event that did"), ("on", "Yes"), ("off", "No")],
        coerce=lambda choice: choice == "on",
        empty_value=None,
        required=False,
    )
    pair = forms.BooleanField(label="Pair the next round", required=False)

    def clean(self) -> None:
        given = [self.cleaned_data.get("file"), self.cleaned_data.get("text", "").strip()]
        if not self.errors and sum(map(bool, given)) != 1:
            raise forms.ValidationError("Choose a file or paste the rows: one of the two.")
