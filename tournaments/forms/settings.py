from collections.abc import Iterator
from typing import Any

from django import forms
from django.forms import BoundField
from django.forms.utils import pretty_name
from django.utils.timezone import get_current_timezone_name

from cards.selectors import formats
from games.core.game import Seating
from hall.markdown import MARKDOWN_HELP
from hall.revisions import RevisionForm
from tournaments.models import Event, StaffMember
from tournaments.models.events import BEST_OF, CHECK_IN_MINUTES

#: The first section is always shown open.
SECTIONS = {
    "The event": (
        "name", "starts_at", "structure", "tables", "best_of", "round_minutes", "cut_size",
    ),
    "Rounds": (
        "planned_rounds", "cut_structure", "cut_best_of", "running_total", "first_table", "mode",
        "rated",
    ),
    "Entry": (
        "about", "prizes", "self_entry", "cap", "fee", "currency", "needs_check_in",
        "check_in_minutes", "missed_rounds_lost",
    ),
    "Decks": ("format", "needs_decks", "decks_a_player", "deck_deadline", "lists_open"),
    "Points and tiebreakers": ("win_points", "draw_points", "loss_points", "tiebreakers", "floor"),
}  # fmt: skip
_OPTION = "option_"


def datetime_input() -> forms.DateTimeInput:
    return forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")


class EventForm(RevisionForm, forms.ModelForm[Event]):
    """Reads an event's settings. The services check and save them."""

    class Meta:
        model = Event
        fields = tuple(name for names in SECTIONS.values() for name in names if name != "tables")
        widgets = {
            "about": forms.Textarea({"rows": 3}),
            "prizes": forms.Textarea({"rows": 3}),
            "starts_at": datetime_input(),
            "deck_deadline": datetime_input(),
        }

    def __init__(self, data: Any, event: Event) -> None:
        super().__init__(data, instance=event)
        game = event.definition
        self.seatings = {f"{s.sides}x{s.team_size}": s for s in game.seatings}
        self.fields["starts_at"].show_hidden_initial = False
        self.fields["check_in_minutes"].required = self.fields["first_table"].required = False
        for field in self.fields.values():
            if isinstance(field, forms.DateTimeField):
                zone = f"In the hall's time zone, {get_current_timezone_name()}."
                field.help_text = f"{field.help_text} {zone}".strip()
        self.fields["about"].help_text = f"{self.fields['about'].help_text} {MARKDOWN_HELP}"
        self.fields["cut_best_of"].widget.choices = [("", "As before the cut"), *BEST_OF]
        if len(self.seatings) > 1:
            self.fields["tables"] = forms.ChoiceField(
                label="A table seats",
                choices=[(key, _describe(seating)) for key, seating in self.seatings.items()],
                initial=f"{event.table_size}x{event.team_size}",
            )
        if event.has_decks:
            choices = [(format.key, format.name) for format in formats(game, keeping=event.format)]
            self.fields["format"] = forms.ChoiceField(choices=choices)
        else:
            for name in SECTIONS["Decks"]:
                del self.fields[name]
        of_seatings = {key for seating in game.seatings for key, _ in seating.options}
        for option in game.options:
            if option.key not in of_seatings:
                self.fields[_OPTION + option.key] = forms.ChoiceField(
                    label=pretty_name(option.key),
                    choices=[(choice, pretty_name(choice)) for choice in option.choices],
                    initial=event.options.get(option.key, option.choices[0]),
                    help_text=option.help,
                )

    def clean_check_in_minutes(self) -> int:
        minutes: int | None = self.cleaned_data["check_in_minutes"]
        return CHECK_IN_MINUTES if minutes is None else minutes

    def clean_first_table(self) -> int:
        number: int | None = self.cleaned_data["first_table"]
        return 1 if number is None else number

    @property
    def sections(self) -> Iterator[tuple[str, list[BoundField], bool]]:
        """Each section's title, its fields, and whether any of them has an error."""
        rules = tuple(name for name in self.fields if name.startswith(_OPTION))
        for title, names in (*SECTIONS.items(), ("Rules of the game", rules)):
            if fields := [self[name] for name in names if name in self.fields]:
                yield title, fields, any(field.errors for field in fields)

    def settings(self, *, changed_only: bool = False) -> dict[str, Any]:
        data = self.cleaned_data
        names = self.changed_data if changed_only else data
        settings = {name: data[name] for name in names if name in self.Meta.fields}
        if "tiebreakers" not in self.changed_data:
            settings.pop("tiebreakers", None)  # The usual ones depend on the structure.
        options = {n.removeprefix(_OPTION): v for n, v in data.items() if n.startswith(_OPTION)}
        seating = self.seatings.get(data.get("tables", "")) or next(iter(self.seatings.values()))
        shape = {"table_size": seating.sides, "team_size": seating.team_size}
        return {**settings, **shape, "options": options}


class StaffForm(forms.Form):
    name = forms.CharField(max_length=200, help_text="Someone who has a login at this hall.")
    duty = forms.ChoiceField(choices=StaffMember.Duty.choices, initial=StaffMember.Duty.JUDGE)


def _describe(seating: Seating) -> str:
    if seating.team_size > 1:
        return f"{seating.sides} teams of {seating.team_size}"
    return "Two players" if seating.seats == 2 else f"A pod of up to {seating.seats}"
