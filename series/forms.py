import re
from collections.abc import Iterable
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.template.defaultfilters import pluralize
from django.utils import timezone
from django.utils.html import format_html

from files.numbers import parse_integer
from hall.forms import WholeNumberField
from hall.revisions import RevisionForm
from series.models import Series
from series.selectors.regulars import Qualifier, Regular, Team
from series.services.repeating import MAX_WEEKS
from series.table import TIEBREAKERS
from tournaments.forms.settings import datetime_input
from tournaments.models import Event, Structure

#: How many of the latest events are offered for a series.
_OFFERED_EVENTS = 100


class _NumbersField(forms.CharField):
    def prepare_value(self, value: Any) -> Any:
        return ", ".join(map(str, value)) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[int]:
        numbers = []
        for word in re.findall(r"[^\s,;/]+", super().clean(value)):
            if (number := parse_integer(word)) is None:
                raise ValidationError(f'"{word[:20]}" is not a whole number.')
            numbers.append(number)
        return numbers


class _TeamsField(forms.TypedMultipleChoiceField):
    """Tick boxes for players or teams, each with a note."""

    widget = forms.CheckboxSelectMultiple

    def __init__(self, offered: Iterable[tuple[Team, str, str]], **options: Any) -> None:
        choices = [
            (self.key(team), format_html("<span>{} <small>{}</small></span>", name, note))
            for team, name, note in offered
        ]
        stale = "Someone who was ticked is no longer on this list. Check it, and send it again."
        super().__init__(
            choices=choices,
            coerce=lambda key: tuple(map(int, key.split("-"))),
            error_messages={"invalid_choice": stale},
            required=False,
            **options,
        )

    @staticmethod
    def key(team: Team) -> str:
        return "-".join(map(str, team))


class SeriesForm(RevisionForm, forms.ModelForm[Series]):
    """Reads a series' settings. The services check and save them."""

    place_points = _NumbersField(
        label="Points by place",
        required=False,
        max_length=2000,
        help_text="From first place down. Lower places get none.",
    )

    class Meta:
        model = Series
        fields = (
            *("name", "scoring", "place_points", "attendance_points", "best", "tiebreakers"),
            "about",
        )
        widgets = {"about": forms.Textarea({"rows": 3})}
        help_texts = {
            "tiebreakers": "In order, after points: "
            + ", ".join(f"{key} ({words})" for key, words in TIEBREAKERS.items())
            + ". Those who are still level share a rank."
        }


class _EventField(forms.ModelChoiceField[Event]):
    def label_from_instance(self, event: Event) -> str:
        return f"{event}, {timezone.localtime(event.starts_at):%d %b %Y}"


class AddEventForm(forms.Form):
    final = forms.BooleanField(label="It is a final, and gives no points", required=False)

    def __init__(self, data: Any, events: QuerySet[Event]) -> None:
        super().__init__(data)
        latest = Event.objects.filter(pk__in=events.values("pk")[:_OFFERED_EVENTS])
        self.fields["event"] = _EventField(latest, label="Add an event", empty_label="Choose one")
        self.order_fields(["event"])


class RegularsForm(forms.Form):
    def __init__(self, data: Any, regulars: Iterable[Regular], **options: Any) -> None:
        super().__init__(data, **options)
        self.fields["regulars"] = _TeamsField(
            (each.players, each.name, f"{each.events} event{pluralize(each.events)}")
            for each in regulars
        )


def _start_field() -> forms.DateTimeField:
    return forms.DateTimeField(label="Starts", widget=datetime_input())


def _name_zone(field: forms.Field) -> None:
    field.help_text = f"In the hall's time zone, {timezone.get_current_timezone_name()}."


class RunAgainForm(RegularsForm):
    name = forms.CharField(max_length=100, help_text='A number such as "week 3" counts on.')
    starts_at = _start_field()
    weeks = WholeNumberField(
        label="Weeks in a row",
        min_value=1,
        max_value=MAX_WEEKS,
        help_text="On the same day, at the same time by the clock.",
    )
    series = forms.CharField(
        max_length=100,
        required=False,
        help_text="Events in a series share a table. A new name makes one. Blank for none.",
    )

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        _name_zone(self.fields["starts_at"])


class FinalForm(forms.Form):
    name = forms.CharField(max_length=100)
    starts_at = _start_field()
    structure = forms.ChoiceField(choices=Structure.choices)

    def __init__(
        self, data: Any, ranked: Iterable[Qualifier], ticked: Iterable[Qualifier], **options: Any
    ) -> None:
        super().__init__(data, **options)
        _name_zone(self.fields["starts_at"])
        self.fields["finalists"] = _TeamsField(
            (
                (q.players, f"{q.rank}. {q.name}", f"{q.points} point{pluralize(q.points)}")
                for q in ranked
            ),
            initial=[_TeamsField.key(each.players) for each in ticked],
        )


class SeriesQueryForm(forms.Form):
    weekly = forms.BooleanField(required=False)
    top = WholeNumberField(required=False, min_value=2)
