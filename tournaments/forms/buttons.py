"""Forms that are never shown. They read what buttons, scripts and links send."""

import re

from django import forms
from django.core.exceptions import ValidationError

from hall.forms import WholeNumberField
from tournaments.models.events import MAX_ROUNDS


class EventQueryForm(forms.Form):
    by = forms.CharField(required=False)
    after = WholeNumberField(required=False, min_value=1, max_value=MAX_ROUNDS)
    show = forms.CharField(required=False)
    slip = WholeNumberField(required=False)
    q = forms.CharField(required=False)
    v = WholeNumberField(required=False, min_value=0)


class SeenForm(forms.Form):
    """The id of the last line of the event's log when the page was drawn."""

    seen = WholeNumberField(required=False, min_value=0, max_value=2**62)


class TableSeenForm(forms.Form):
    """What a page showed of a table: the ids of its entries, and the number of its result."""

    entries = forms.RegexField(r"\A\d{1,9}(,\d{1,9}){0,7}\Z", required=False)
    replaces = WholeNumberField(required=False)
    despite_penalty = forms.BooleanField(required=False)

    def clean_entries(self) -> list[int] | None:
        ids = self.cleaned_data["entries"]
        return [int(pk) for pk in ids.split(",")] if ids else None


class SlipForm(TableSeenForm):
    """A typed slip: "7A" ticks box A of table 7, and "7-2" drops that table's second entry.

    "7.2A" is from the table's second slip, which was printed after its players changed.
    """

    round = WholeNumberField()
    slip = forms.CharField(required=False)
    replace = forms.BooleanField(required=False)
    confirmed = forms.BooleanField(required=False)
    names_checked = forms.BooleanField(required=False)

    def clean(self) -> None:
        slip, number = self.cleaned_data.get("slip", ""), WholeNumberField().clean
        edition = re.fullmatch(r"(\d+)\.([1-9]\d{0,2})(\D.*)", slip)
        self.cleaned_data["edition"] = int(edition[2]) if edition else None
        if edition:
            slip = edition[1] + edition[3]
        if drop := re.fullmatch(r"(.+)-(\d)", slip):
            self.cleaned_data |= {"table": number(drop[1]), "drop": int(drop[2])}
        elif slip[:-1] and slip[-1].isalpha():
            self.cleaned_data |= {"table": number(slip[:-1]), "box": slip[-1]}
        else:
            raise ValidationError("Type the table's number and then the letter of its box: 7A.")


class PairRoundForm(forms.Form):
    number = WholeNumberField(required=False)
    how = forms.CharField(required=False)


class RepairForm(SeenForm):
    kind = forms.CharField()


class TickedEntriesForm(SeenForm):
    entry = forms.Field(required=False, widget=forms.MultipleHiddenInput)

    def clean_entry(self) -> list[int]:
        return [WholeNumberField().clean(value) for value in self.cleaned_data["entry"] or ()]


class MinutesForm(forms.Form):
    minutes = WholeNumberField()


class ResultNumberForm(forms.Form):
    number = WholeNumberField()


class ByeForm(forms.Form):
    kind = forms.CharField(required=False)


class PassesForm(forms.Form):
    entry = WholeNumberField(required=False)
    replace = forms.BooleanField(required=False)


class FinishEventForm(SeenForm):
    open_lists = forms.BooleanField(required=False)


class FirstTableForm(forms.Form):
    first_table = WholeNumberField()


class HandOutForm(forms.Form):
    """`prize` is what the page showed as due."""

    prize = forms.CharField(required=False)
    take_back = forms.BooleanField(required=False)
