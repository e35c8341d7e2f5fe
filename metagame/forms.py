from collections.abc import Iterable
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.core.exceptions import ValidationError

from cards.selectors import formats, get_format
from games.core.game import AnyGame
from games.core.schema import MAX_NAME_LENGTH
from hall.forms import WholeNumberField, valid_fields
from hall.revisions import RevisionForm
from metagame.models import Archetype
from metagame.selectors.scope import Scope, series_with_tallies
from series.models import Series
from series.selectors.series import find_series

MAX_MOVED = 500


class ScopeForm(forms.Form):
    """The filters of every page. The API reads its own through this too."""

    def __init__(self, game: AnyGame, data: Any) -> None:
        super().__init__(data)
        self.game = game
        offered = {format.key: format.name for format in formats(game, retired=True)}
        self.fields["format"] = _one_of({"": "Every format", **offered}, data.get("format"))
        names = {series.name: series.name for series in series_with_tallies(game)}
        self.fields["series"] = _one_of({"": "Every event", **names}, data.get("series"))
        for name in ("from", "to"):
            self.fields[name] = forms.DateField(
                required=False,
                input_formats=["%Y-%m-%d"],
                widget=forms.DateInput({"type": "date"}),
                error_messages={"invalid": "Give a day of the calendar as YYYY-MM-DD."},
            )

    def clean_format(self) -> str:
        key = self.cleaned_data["format"]
        return get_format(self.game, key).key if key else ""

    def clean_series(self) -> Series | None:
        name = self.cleaned_data["series"]
        return find_series(name) if name else None

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if data.get("from") and data.get("to") and data["to"] < data["from"]:
            raise ValidationError({"to": f"The last day is before the first, {data['from']}."})
        return data

    @property
    def scope(self) -> Scope:
        """The events that the valid fields choose."""
        data = valid_fields(self)
        return Scope(
            self.game, data.get("format", ""), data.get("series"), data.get("from"), data.get("to")
        )

    @property
    def query(self) -> str:
        """The valid fields, for a link that keeps them."""
        chosen = {name: value for name, value in valid_fields(self).items() if value}
        return f"?{urlencode(chosen)}" if chosen else ""


def _one_of(choices: dict[str, str], given: str | None) -> forms.CharField:
    """Return a field that offers some values, and takes any spelling of them."""
    choices.setdefault(given or "", given or "")
    widget = forms.Select(choices=choices.items())
    return forms.CharField(required=False, max_length=200, widget=widget)


class NameForm(RevisionForm):
    name = forms.CharField(
        max_length=MAX_NAME_LENGTH,
        required=False,
        help_text="It stays as new lists arrive. Leave it blank to have the hall choose.",
    )


class MergeForm(forms.Form):
    into = forms.TypedChoiceField(
        label="Merge it into",
        coerce=int,
        help_text="Their matches against each other become mirrors.",
    )

    def __init__(self, data: Any, others: Iterable[Archetype]) -> None:
        super().__init__(data)
        field = self.fields["into"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [("", "Choose an archetype"), *((each.pk, each.name) for each in others)]


class MoveForm(forms.Form):
    variants = forms.Field(required=False, widget=forms.MultipleHiddenInput)
    to = forms.CharField(
        label="Move to",
        max_length=MAX_NAME_LENGTH,
        widget=forms.TextInput({"list": "archetypes", "autocomplete": "off"}),
        help_text="Another archetype's name, or a new one.",
    )

    def clean_variants(self) -> list[int]:
        number = WholeNumberField(min_value=1, max_value=2**63 - 1)
        return [number.clean(each) for each in self.cleaned_data["variants"][:MAX_MOVED]]


class CopyForm(forms.Form):
    lab = forms.BooleanField(required=False)
