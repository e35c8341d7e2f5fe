"""Forms for entering an event, and for an entry's decks, sides, byes and penalties."""

import re
from collections.abc import Sequence
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import QuerySet

from accounts.models import MAX_NAME_LENGTH, Player
from decks.models import DeckVersion
from files.names import normalize_name
from files.numbers import parse_integer
from files.tables import MAX_COLUMNS
from hall.revisions import RevisionForm
from tournaments.models import Event

_RANKS = ("First", "Second", "Third", "Fourth")


class NamesForm(forms.Form):
    names = forms.CharField(strip=False, widget=forms.Textarea({"rows": 8, "spellcheck": "false"}))
    columns = forms.TypedMultipleChoiceField(
        choices=[(n, n) for n in range(1, MAX_COLUMNS + 1)], coerce=int, required=False
    )
    #: The organiser wants to see the names once more, and not to enter them yet.
    again = forms.BooleanField(required=False)

    def __init__(self, data: Any, event: Event) -> None:
        super().__init__(data)
        help_text = (
            "One team on each line: Ana & Ben." if event.team_size > 1 else "One name on each line."
        )
        if sides := event.definition.sides:
            help_text += f" Sides may follow a name: Ana ({', '.join(sides[:2])})."
        self.fields[
            "names"
        ].help_text = f"{help_text} Or paste a whole sign-up sheet. Nobody needs an account."


class SidesForm(forms.Form):
    """Chooses a player's sides, as a ranking or as checkboxes, depending on the game."""

    def __init__(self, data: Any, event: Event, chosen: Sequence[str] = (), **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        choices = [(side, side) for side in event.sides]
        if event.definition.sides_by_preference:
            for n, rank in enumerate(_RANKS[: len(choices)]):
                self.fields[f"side_{n}"] = forms.ChoiceField(
                    label=f"{rank} choice of side",
                    choices=[("", "None" if n else "Any"), *choices],
                    initial=chosen[n] if n < len(chosen) else "",
                    required=False,
                )
        elif choices:
            self.fields["sides"] = forms.MultipleChoiceField(
                label="Sides that you can play",
                help_text="With none ticked, any side may be given.",
                choices=choices,
                initial=list(chosen),
                widget=forms.CheckboxSelectMultiple,
                required=False,
            )

    @property
    def chosen(self) -> list[str]:
        return [*self.cleaned_data.get("sides", ()), *self.values_with_prefix("side_")]

    def values_with_prefix(self, prefix: str) -> list[str]:
        return [v for name, v in self.cleaned_data.items() if name.startswith(prefix) and v]


class JoinForm(SidesForm):
    def __init__(self, data: Any, event: Event, *, stranger: bool) -> None:
        super().__init__(data, event)
        people = {"name": "Your name"} if stranger else {}
        people |= {f"partner_{n}": "Your partner's name" for n in range(1, event.team_size)}
        for name, label in people.items():
            self.fields[name] = forms.CharField(label=label, max_length=MAX_NAME_LENGTH)
        typed = normalize_name(data.get("name", "")[:MAX_NAME_LENGTH]) if stranger and data else ""
        if typed.isprintable() and Player.objects.filter(key=typed).exists():
            self.fields["namesake"] = forms.BooleanField(
                label="That is someone else. Enter me under this name, with a number.",
                required=False,
            )
        self.order_fields(list(dict.fromkeys(["name", "namesake", *people])))


class RegisterDeckForm(forms.Form):
    """Takes a saved deck, a pasted list or a file."""

    version = forms.ModelChoiceField(
        DeckVersion.objects.none(), label="A saved deck", required=False
    )
    text = forms.CharField(
        label="Paste a list",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 6, "spellcheck": "false", "placeholder": "4 Card name"}),
    )
    file = forms.FileField(label="Or choose its file", required=False)

    def __init__(self, *args: Any, versions: QuerySet[DeckVersion], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        field = self.fields["version"]
        assert isinstance(field, forms.ModelChoiceField)
        field.queryset = versions
        if not versions.exists():
            del self.fields["version"]

    def clean(self) -> None:
        data = self.cleaned_data
        given = [data.get("version"), data.get("text", "").strip(), data.get("file")]
        if sum(map(bool, given)) != 1 and not self.errors:
            raise ValidationError("Give one deck: a saved one, a pasted list or a file.")


class ArrangementForm(RevisionForm):
    awarded_byes = forms.CharField(
        label="Awarded byes",
        required=False,
        max_length=300,
        help_text="The round numbers, such as 1, 2.",
    )
    fixed_table = forms.IntegerField(
        required=False, help_text="For a player who cannot move around."
    )

    def clean_awarded_byes(self) -> list[int]:
        numbers = []
        for word in re.findall(r"[^\s,;&]+", self.cleaned_data["awarded_byes"].replace("and", " ")):
            if (number := parse_integer(word)) is None:
                raise ValidationError(f'"{word}" is not the number of a round.')
            numbers.append(number)
        return numbers
