from collections.abc import Sequence
from typing import Any

from django import forms

from lab.quotas import DEFAULT_DEALS
from lab.services.runs import MAX_SEED_LENGTH

Choices = Sequence[tuple[str, str]]

_SIZES = (100, 500, 1_000, 2_000, 5_000, 10_000, 20_000)


class RunForm(forms.Form):
    games = forms.TypedChoiceField(
        coerce=int, initial=DEFAULT_DEALS, choices=[(size, f"{size:,}") for size in _SIZES]
    )
    seed = forms.CharField(
        required=False,
        max_length=MAX_SEED_LENGTH,
        help_text="Leave it blank for new shuffles. An earlier run's seed deals its games again.",
    )


class SetRunForm(RunForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["games"].initial = 5_000
        self.fields["games"].help_text = "Allow about 50 games for each card of the set."


class DeckRunForm(RunForm):
    link = forms.CharField(label="Or a deck's link", required=False, max_length=300)

    def __init__(
        self, *args: Any, presets: Choices, decks: Choices, versions: Choices, **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        self.fields["games"].help_text = "2,000 games measure a win rate to within about 2 points."
        for name, choices in {"presets": presets, "decks": decks}.items():
            self.fields[name] = forms.MultipleChoiceField(
                required=False, choices=choices, widget=forms.CheckboxSelectMultiple
            )
        self.fields["baseline"] = forms.ChoiceField(
            label="Compare with",
            required=False,
            choices=[("", "Nothing"), *versions],
            help_text="That version plays the same shuffles, which doubles the games.",
        )

    @property
    def options(self) -> dict[str, Any]:
        given = dict(self.cleaned_data)
        opponents = filter(None, [*given.pop("decks"), given.pop("link")])
        return given | {"opponents": list(opponents)}
