"""What the API takes."""

from typing import Any

from rest_framework import serializers

from decks.drawing import MAX_TURN
from decks.lists.changes import Change
from decks.lists.lines import MAX_COUNT
from decks.lists.writing import WRITERS
from decks.models import Deck
from decks.pdf.pen import PAPERS
from decks.services.drafts import MAX_CHANGES
from games.core.schema import MAX_NAME_LENGTH


class Input(serializers.Serializer[Any]):
    @classmethod
    def read(cls, data: Any) -> dict[str, Any]:
        serializer = cls(data=data)
        serializer.is_valid(raise_exception=True)
        return dict(serializer.validated_data)


class DeckSearch(Input):
    game = serializers.CharField(default="")
    q = serializers.CharField(default="", help_text="Part of a deck's, owner's or card's name.")
    mine = serializers.BooleanField(default=False, help_text="Your own, not the public ones.")


class WhichList(Input):
    version = serializers.CharField(
        default="", help_text='A number, or "draft". By default, the newest that you may see.'
    )


class DeckSource(Input):
    text = serializers.CharField(default="", allow_blank=True, trim_whitespace=False)
    file = serializers.FileField(default=None, help_text="Takes the place of `text`.")


class DeckCheck(DeckSource):
    game = serializers.CharField()
    format = serializers.CharField(default="", allow_blank=True)


class NewDeck(DeckCheck):
    name = serializers.CharField(default="", allow_blank=True, max_length=MAX_NAME_LENGTH)


class DeckRevision(Input):
    revision = serializers.IntegerField(help_text="As you last saw it. A stale one gets 409.")


class NewDeckList(DeckSource, DeckRevision):
    pass


class NewDeckVersion(DeckRevision):
    note = serializers.CharField(default="", allow_blank=True, max_length=MAX_NAME_LENGTH)


class DeckDetails(DeckRevision):
    name = serializers.CharField(required=False, max_length=MAX_NAME_LENGTH)
    format = serializers.CharField(required=False, source="format_key")
    description = serializers.CharField(required=False, allow_blank=True)
    visibility = serializers.ChoiceField(Deck.Visibility.choices, required=False)


class DeckChange(Input):
    name = serializers.CharField(max_length=MAX_NAME_LENGTH)
    count = serializers.IntegerField(
        min_value=0, max_value=MAX_COUNT, help_text="How many the zone is to hold."
    )
    sideboard = serializers.BooleanField(default=False)
    set = serializers.CharField(required=False, allow_blank=True)
    number = serializers.CharField(default="", allow_blank=True)

    def validate(self, attrs: dict[str, Any]) -> Change:
        printing = (attrs["set"], attrs["number"]) if "set" in attrs else None
        return Change(attrs["name"], attrs["count"], attrs["sideboard"], printing)


class DeckChanges(DeckRevision):
    changes = serializers.ListField(child=DeckChange(), max_length=MAX_CHANGES)


class Comparison(WhichList):
    other = serializers.CharField(help_text="An id, a secret or a link, such as `12?version=3`.")


class Drawing(WhichList):
    turn = serializers.IntegerField(min_value=0, max_value=MAX_TURN, default=0)
    second = serializers.BooleanField(default=False)


class HandOptions(Drawing):
    seed = serializers.IntegerField(min_value=0, max_value=2**31, required=False)
    mulligans = serializers.IntegerField(min_value=0, default=0)


class OddsOptions(Drawing):
    card = serializers.ListField(
        child=serializers.CharField(), min_length=1, help_text="Several count together."
    )
    at_least = serializers.IntegerField(min_value=1, max_value=MAX_COUNT, default=1)
    mulligan = serializers.BooleanField(default=False)


class ExportOptions(WhichList):
    kind = serializers.ChoiceField([*WRITERS, "registration", "proxies"], default="txt")
    paper = serializers.ChoiceField(list(PAPERS), default="a4")
