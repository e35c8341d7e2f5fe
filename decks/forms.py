from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile

from cards.forms.fields import RawTextField
from decks.finder import filter_columns
from decks.hands import MAX_TURN
from decks.judging import deck_games
from decks.lists.lines import MAX_COUNT
from decks.lists.reading import MAX_LIST_BYTES
from decks.models import Deck
from decks.pdf.writer import PAPERS
from decks.services.decks import MAX_DESCRIPTION_LENGTH
from files.numbers import parse_integer
from games.core.decks import FormatRules
from games.core.game import AnyGame
from games.core.schema import MAX_NAME_LENGTH
from hall.forms import WholeNumberField, valid_fields
from hall.markdown import MARKDOWN_HELP
from hall.revisions import RevisionForm


def source_of(text: str, file: UploadedFile | None) -> bytes | str:
    """Return the file or else the text. One byte over the limit lets the reader refuse a file."""
    return file.read(MAX_LIST_BYTES + 1) if file else text


def values_or_initial(form: forms.Form) -> dict[str, Any]:
    """Return the form's values. A missing or bad one takes its field's `initial`."""
    valid = valid_fields(form)
    return {n: f.initial if valid.get(n) is None else valid[n] for n, f in form.fields.items()}


def _list_field() -> forms.Field:
    return forms.Field(required=False, widget=forms.MultipleHiddenInput)


class ListForm(forms.Form):
    text = forms.CharField(
        label="Paste a list",
        required=False,
        strip=False,  # so that a refusal counts lines as the player does
        widget=forms.Textarea({"rows": 10, "spellcheck": "false", "placeholder": "4 Card Name"}),
    )
    file = forms.FileField(
        label="Or choose a file",
        required=False,
        help_text="Text, a spreadsheet, or a deck from Cockatrice, MTGO, Forge or XMage. "
        "A file takes the place of the text above.",
    )

    @property
    def source(self) -> bytes | str:
        return source_of(self.cleaned_data["text"], self.cleaned_data["file"])


class NewDeckForm(ListForm):
    game = forms.ChoiceField(
        choices=lambda: [(game.key, game.name) for game in deck_games()], widget=forms.RadioSelect
    )
    name = forms.CharField(
        max_length=MAX_NAME_LENGTH, required=False, help_text="You can name it later."
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["text"].help_text = "Leave it blank to pick your cards in the builder."
        self.fields["text"].widget.attrs["rows"] = 5


class ReplaceForm(ListForm):
    revision = forms.IntegerField(widget=forms.HiddenInput)
    #: The draft as its author saw it, so that a refusal can say what has changed.
    seen = forms.CharField(required=False, widget=forms.HiddenInput)


class VisibilitySelect(forms.RadioSelect):
    """Asks before a shared deck is made private, since its link can never work again."""

    is_shared = False

    def create_option(self, *args: Any, **kwargs: Any) -> dict[str, Any]:
        option = super().create_option(*args, **kwargs)
        if self.is_shared and option["value"] == Deck.Visibility.PRIVATE:
            option["attrs"]["data-confirm"] = "Make it private? The link stops working for good."
        return option


class DetailsForm(RevisionForm):
    name = forms.CharField(max_length=MAX_NAME_LENGTH)
    game = forms.ChoiceField(
        choices=lambda: [(game.key, game.name) for game in deck_games()],
        required=False,
        help_text="For a list that was pasted under the wrong game.",
    )
    format_key = forms.ChoiceField(label="Format")
    visibility = forms.ChoiceField(
        label="Who can see it",
        choices=Deck.Visibility.choices,
        widget=VisibilitySelect,
        help_text="Others see the latest saved version and those that you save later, "
        "never earlier ones or your draft. "
        "Making a deck private ends the link that you gave out.",
    )
    description = forms.CharField(
        label="Notes",
        required=False,
        max_length=MAX_DESCRIPTION_LENGTH,
        widget=forms.Textarea({"rows": 6}),
        help_text=f"How it plays, and what to keep in an opening hand. {MARKDOWN_HELP}",
    )

    def __init__(self, *args: Any, formats: list[FormatRules], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        choices = [(format.key, format.name) for format in formats]
        self.fields["format_key"] = forms.ChoiceField(label="Format", choices=choices)
        is_shared = self.initial["visibility"] != Deck.Visibility.PRIVATE
        self.fields["visibility"].widget.is_shared = is_shared

    def clean(self) -> dict[str, Any]:
        super().clean()
        data = self.cleaned_data
        data["game"] = data.get("game") or self.initial["game"]
        if data["game"] != self.initial["game"]:
            data["format_key"] = None  # The formats on offer were those of the old game.
        return data


class SaveVersionForm(forms.Form):
    #: No deck has the revision -1, so a missing or broken one is a conflict.
    revision = WholeNumberField(required=False, initial=-1)
    note = RawTextField()


class DismissNoticesForm(forms.Form):
    notice = _list_field()

    def clean_notice(self) -> list[int]:
        return list(filter(None, map(parse_integer, self.cleaned_data["notice"])))


class DeckQueryForm(forms.Form):
    """The values that a link or a button on a deck page may carry."""

    version = RawTextField()
    name = RawTextField()
    game = RawTextField()
    show = RawTextField()
    q = RawTextField()
    card = _list_field()
    order = RawTextField()
    paper = forms.ChoiceField(choices=[(paper, paper) for paper in PAPERS], initial="a4")
    event = RawTextField()
    only = forms.Field(required=False)
    link = RawTextField()
    at = forms.DateTimeField(required=False)

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.fields["with"] = RawTextField()


class FinderForm(forms.Form):
    """The builder's search, with a list of ticked choices for each filter column."""

    q = RawTextField()
    format = RawTextField()
    order = forms.ChoiceField(choices=[("cost", "cost"), ("name", "name")], initial="cost")
    page = WholeNumberField(min_value=1, initial=1)

    def __init__(self, game: AnyGame, *args: Any) -> None:
        super().__init__(*args)
        self.fields |= {column.name: _list_field() for column in filter_columns(game)}


class HandForm(forms.Form):
    seed = forms.IntegerField(min_value=0, max_value=2**31, required=False)
    mulligans = forms.IntegerField(min_value=0, max_value=9, initial=0, required=False)
    turn = forms.IntegerField(min_value=0, max_value=MAX_TURN, initial=0, required=False)
    second = forms.BooleanField(required=False)


class OddsForm(forms.Form):
    turn = forms.IntegerField(min_value=0, max_value=MAX_TURN, initial=4, required=False)
    at_least = forms.IntegerField(min_value=1, max_value=MAX_COUNT, initial=1, required=False)
    second = forms.BooleanField(required=False)
    mulligan = forms.BooleanField(required=False)
