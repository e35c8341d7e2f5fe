import re
from dataclasses import dataclass, field
from typing import Any

from django import forms
from django.forms.utils import pretty_name
from django.urls import reverse
from django.utils.html import format_html

from accounts.actors import Actor
from cards.automation import CardExplanation, explain, plays_as_of
from cards.catalog import image_url
from cards.flavour import read_flavour
from cards.forms.fields import date_field, options_of
from cards.images import MAX_IMAGE_BYTES, NAME_PATTERN, image_path, shown_as, store_image
from cards.importing.mapping import sheet_columns
from cards.importing.rows import has_new_text, read_card
from cards.models import Card, CardSet, Printing, Ruling
from cards.rulebook import describe_cells, rulebook_cells_for
from cards.selectors import get_printed_card
from cards.services.editing import save_card, with_known_values
from cards.services.rulings import add_ruling
from cards.vocabulary import cached_vocabulary
from games.core.cards import NO_FLAVOUR, CardData, Flavour
from games.core.language.cards import PLAYS_AS
from games.core.schema import BadCard, CardColumn
from games.registry import get_game
from hall.errors import as_validation_error
from hall.forms import with_values
from hall.revisions import RevisionForm


@dataclass(frozen=True)
class CardPreview:
    """The editor's live preview of a card that is still being typed."""

    card: CardData | None = None
    rarity: str = ""
    explanation: CardExplanation | None = None
    problems: dict[str, str] = field(default_factory=dict)
    #: The blank cells that the rulebook fills, in words.
    from_rulebook: str = ""
    #: The text was changed but `plays_as`, which overrides it, was not.
    has_old_plays_as: bool = False
    flavour: Flavour = NO_FLAVOUR


class CardForm(RevisionForm):
    image = forms.FileField(
        label="Picture",
        required=False,
        widget=forms.FileInput({"accept": "image/*"}),
    )
    #: A browser does not send a file twice, so this names the one that was chosen before.
    kept_image = forms.RegexField(f"^{NAME_PATTERN}$", required=False, widget=forms.HiddenInput)
    shown_as = forms.ChoiceField(
        label="Show the picture",
        required=False,
        choices=[
            ("", "As it is, or a new one by its shape"),
            ("whole", "As the whole card"),
            ("art", "As art, in a frame with the rules"),
        ],
        help_text="After an erratum, a picture of the whole card goes into the frame.",
    )
    no_image = forms.BooleanField(label="Remove the picture", required=False)
    note = forms.CharField(
        label="Reason for the erratum",
        required=False,
        max_length=500,
        help_text="Needed to change what a released card says. Owners of decks with it are told.",
    )
    dated = date_field("Date of the erratum")

    def __init__(self, card_set: CardSet, printing: Printing | None, *args: Any) -> None:
        super().__init__(*args)
        self.card_set, self.present, self.game = card_set, printing, get_game(card_set.game)
        self._columns = sheet_columns(self.game.schema)
        filled = {name for cells in self.game.named_cards.values() for name in cells}
        own = {c.name: _field(c, may_be_blank=c.name in filled) for c in self._columns}
        self.fields = own | self.fields
        if printing:
            self.initial = {**get_printed_card(printing).cells}
            for column in self._columns:
                if column.kind == "choices":
                    chosen = self.initial[column.name]
                    self.initial[column.name] = chosen.split(", ") if chosen else []
        else:
            self.fields["name"].help_text = (
                "For one more printing of a card, give its name. What you leave as it is here "
                "keeps that card's values."
            )
        if not (printing and printing.image):
            del self.fields["no_image"]
        if card_set.is_draft:
            del self.fields["note"], self.fields["dated"]

    @property
    def cells(self) -> dict[str, str]:
        values = {column.name: self[column.name].value() or "" for column in self._columns}
        return {n: ", ".join(v) if isinstance(v, list) else v for n, v in values.items()}

    @property
    def image_url(self) -> str:
        name = self._kept_image or (self.present.image if self.present else "")
        if name and (way := self["shown_as"].value()):
            name = shown_as(name, whole=way == "whole")
        return image_url(name)

    @property
    def _kept_image(self) -> str:
        name = self["kept_image"].value() or ""
        return name if re.fullmatch(NAME_PATTERN, name) and image_path(name).is_file() else ""

    def clean_image(self) -> None:
        if file := self.cleaned_data["image"]:
            with as_validation_error():
                self.data = with_values(
                    self.data, kept_image=store_image(file.read(MAX_IMAGE_BYTES + 1))
                )
        if self._kept_image:
            self.fields["image"].help_text = "The picture that you chose is kept."

    def explain_replacement(self) -> None:
        """Say that the printing which was being edited is gone, and prepare to be sent again."""
        message = "Someone has released or reprinted this card meanwhile. Check it, and save again."
        if self.present is None:
            message = "Someone has removed this card meanwhile. Save again to add it back."
            self.data = with_values(self.data, revision="")
        self.add_error(None, message)

    def present_values(self) -> dict[str, Any]:
        values = super().present_values()
        return {column.name: values[column.name] for column in self._columns}

    @property
    def preview(self) -> CardPreview:
        cells = self.cells if self.present else with_known_values(self.card_set, self.cells)
        facts = rulebook_cells_for(self.game, cells)
        cells = cells | facts
        try:
            card, printing = read_card(
                self.game.schema, cells | {"name": cells["name"].strip() or "Unnamed"}
            )
        except BadCard as error:
            labels = {column.name: pretty_name(column.name) for column in self._columns}
            return CardPreview(
                problems={labels.get(n, n): why for n, why in error.problems.items()}
            )
        words = cached_vocabulary(self.game, self.card_set).after([card])
        card, stored = words.read(card), self.initial
        same_plays_as = plays_as_of(card) == stored.get(PLAYS_AS.name) != ""
        return CardPreview(
            card,
            printing.rarity,
            explain(self.game, card, words),
            from_rulebook=describe_cells(facts),
            has_old_plays_as=same_plays_as and has_new_text(cells, stored),
            flavour=read_flavour(cells),
        )

    def save(self, by: Actor) -> Printing:
        data = self.cleaned_data
        kept = "" if data.get("no_image") else None
        return save_card(
            self.card_set.pk,
            self.cells,
            printing_id=self.present.pk if self.present else None,
            image=self._kept_image or kept,
            whole=data["shown_as"] == "whole" if data["shown_as"] else None,
            note=data.get("note", ""),
            dated=data.get("dated"),
            by=by,
        )


def _field(column: CardColumn, *, may_be_blank: bool) -> forms.Field:
    """Return a field that only collects text; the game's schema validates it.

    `may_be_blank` is for a column that the rulebook fills for some card. Such a field starts blank.
    """
    shared: dict[str, Any] = {
        "label": pretty_name(column.name),
        "help_text": column.help,
        "required": column.required and not may_be_blank,
    }
    widget: forms.Widget
    match column.kind:
        case "choices":
            return forms.MultipleChoiceField(
                choices=options_of(column), widget=forms.CheckboxSelectMultiple, **shared
            )
        case "choice":
            blank = [] if column.default and not may_be_blank else [("", "")]
            if blank and column.default:
                shared["help_text"] += f" Blank is {column.default}, unless the rulebook gives it."
            widget = forms.Select(choices=[*blank, *options_of(column)])
            shared["initial"] = None if may_be_blank else column.default
        case "number":
            widget = forms.NumberInput({"min": column.least, "max": column.most})
        case "text":
            widget = forms.Textarea({"rows": 4})
            if column is PLAYS_AS:
                shared["help_text"] = format_html(
                    'Optional. What the card does, in <a href="{}" target="_blank">wording that '
                    "the table reads</a>. It is read in place of the whole text, which stays as "
                    "printed, in any language.",
                    reverse("manual-page", args=["card-text"]),
                )
        case _:
            widget = forms.TextInput({"autocomplete": "off"})
    return forms.CharField(widget=widget, **shared)


class GoneCardForm(forms.Form):
    """The set of a card whose form is sent after the printing has gone."""

    set = forms.IntegerField(min_value=1, max_value=2**31)


class RulingForm(forms.Form):
    text = forms.CharField(label="Ruling", max_length=2000, widget=forms.Textarea({"rows": 3}))
    dated = date_field("Date")

    def save(self, card: Card, by: Actor) -> Ruling:
        return add_ruling(card, **self.cleaned_data, by=by)
