from collections import Counter
from typing import Any

from django import forms
from django.forms.utils import pretty_name

from accounts.models import Player
from decks.selectors import latest_versions
from files.text import MAX_LINE_LENGTH
from games.core.game import AnyGame
from hall.forms import WholeNumberField
from matches.models import Match, Seat
from matches.scores import MAX_DRAWS, Score
from matches.services.casual import BEST_OF
from matches.services.play import MAX_OWN
from matches.services.replays import MAX_COMMENT_LENGTH


class NewMatchForm(forms.Form):
    """Every field has a default, so that one button can start a match."""

    others = forms.CharField(
        label="Who else plays?",
        help_text="A name on each line, in turn order after you. Partners sit apart.",
        required=False,
        max_length=1000,
        widget=forms.Textarea({"rows": 2}),
    )
    best_of = forms.TypedChoiceField(
        choices=[(n, n) for n in BEST_OF],
        coerce=int,
        empty_value=1,  # type: ignore[arg-type]
        required=False,
    )
    running_total = forms.BooleanField(
        label="Play every game, and let the running total decide", required=False
    )
    rated = forms.BooleanField(label="Rated, if everyone agrees", required=False)

    def __init__(self, game: AnyGame, player: Player, data: Any = None) -> None:
        super().__init__(data)
        self.game = game
        self.decks = {str(each.pk): each for each in latest_versions(player, game)}
        if self.decks:
            self.fields["deck"] = forms.ChoiceField(
                label="Your deck",
                help_text="With a list, the table offers your own cards and counts your deck.",
                choices=[("", "No list"), *((pk, v.deck.name) for pk, v in self.decks.items())],
                required=False,
            )
        for option in game.options:
            self.fields[f"rule_{option.key}"] = forms.ChoiceField(
                label=pretty_name(option.key),
                help_text=option.help,
                choices=[(choice, choice.replace("_", " ")) for choice in option.choices],
                required=False,
            )

    @property
    def arguments(self) -> dict[str, Any]:
        data = self.cleaned_data
        return {
            "others": [name for name in data["others"].splitlines() if name.strip()],
            "deck": self.decks.get(data.get("deck", "")),
            "options": {o.key: v for o in self.game.options if (v := data[f"rule_{o.key}"])},
            **{name: data[name] for name in ("best_of", "running_total", "rated")},
        }


class MatchScoreForm(forms.Form):
    def __init__(self, match: Match, data: Any = None) -> None:
        super().__init__(data)
        self.sides = range(len(match.sides))
        for side, name in enumerate(match.side_names):
            self.fields[f"wins_{side}"] = forms.IntegerField(
                label=f"Games won by {name}", min_value=0, max_value=match.best_of, initial=0
            )
        self.fields["draws"] = forms.IntegerField(
            label="Games drawn", min_value=0, max_value=MAX_DRAWS, initial=0
        )
        self.fields["reason"] = forms.CharField(
            label="Note",
            required=False,
            max_length=300,
            help_text="Only the match's players and officials see it.",
        )

    @property
    def score(self) -> Score:
        data = self.cleaned_data
        return Score(tuple(data[f"wins_{side}"] for side in self.sides), data["draws"])


class ResultVersionForm(forms.Form):
    number = forms.IntegerField(min_value=1, max_value=2**31 - 1)


class ResultSeenForm(forms.Form):
    """The number of the result that an official's page showed, or 0 for none."""

    seen = WholeNumberField(required=False)


class MatchFilterForm(forms.Form):
    show = forms.CharField(required=False)


class RatingWishForm(forms.Form):
    wish = forms.BooleanField(required=False)
    at_table = forms.BooleanField(required=False)


class ShowCardsForm(forms.Form):
    show = forms.BooleanField(required=False)
    everyone = forms.BooleanField(required=False)


class ReplayForm(forms.Form):
    move = WholeNumberField(required=False)
    eyes = forms.CharField(required=False)

    def clean_eyes(self) -> str | None:
        """Tell a missing value, which means one's own seat, from a blank, which means none."""
        return self.cleaned_data["eyes"] if "eyes" in self.data else None


class SideboardForm(forms.Form):
    def __init__(self, seat: Seat, data: Any = None) -> None:
        super().__init__(data)
        assert seat.deck is not None
        as_of = seat.match.cards_as_of
        main = seat.deck.names(as_of=as_of)
        self.brought = Counter(main + seat.deck.names(sideboard=True, as_of=as_of))
        playing = Counter(main if seat.lineup is None else seat.lineup)
        for number, (name, most) in enumerate(self.brought.items()):
            self.fields[f"card_{number}"] = forms.IntegerField(
                label=f"{name} (of {most})", min_value=0, max_value=most, initial=playing[name]
            )

    @property
    def counts(self) -> dict[str, int]:
        return dict(zip(self.brought, self.cleaned_data.values(), strict=True))


class MoveLineForm(forms.Form):
    line = forms.CharField(max_length=MAX_LINE_LENGTH)


class KeysField(forms.CharField):
    """The keys of moves or requests, with commas between them."""

    def clean(self, value: Any) -> list[str]:
        keys = [key for key in super().clean(value).split(",") if key]
        if len(keys) > MAX_OWN or any(len(key) > 64 for key in keys):
            raise forms.ValidationError(f"Send at most {MAX_OWN} keys, of up to 64 characters.")
        return keys


class MoveForm(MoveLineForm):
    key = forms.CharField(max_length=64)
    after = forms.CharField(max_length=64)
    own = KeysField(required=False)
    undoes = forms.CharField(max_length=64, required=False)
    reason = forms.CharField(max_length=300, required=False)
    agreed = forms.BooleanField(required=False)


class RequestAnswerForm(forms.Form):
    keys = KeysField()
    agree = forms.BooleanField(required=False)


class StartGameForm(forms.Form):
    first = forms.IntegerField(required=False)
    anyway = forms.BooleanField(required=False)


class ReopenGameForm(forms.Form):
    reason = forms.CharField(max_length=300, required=False)


class PickerForm(forms.Form):
    seat = forms.IntegerField()
    q = forms.CharField(max_length=200, required=False)


class CommentForm(forms.Form):
    text = forms.CharField(label="Your comment", max_length=MAX_COMMENT_LENGTH)


class RecordUploadForm(forms.Form):
    file = forms.FileField(label="A .match file", required=False)
    text = forms.CharField(
        label="Or paste the record",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 10, "spellcheck": "false"}),
    )

    def clean(self) -> None:
        if not self.errors and not any(self.cleaned_data.values()):
            raise forms.ValidationError("Choose a file, or paste a record.")
