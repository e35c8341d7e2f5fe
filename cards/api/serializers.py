"""The shapes of the cards' API."""

from typing import Any

from django.urls import reverse
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers as rest

from cards.automation import OTHER, explain, program_of
from cards.histories import History
from cards.models import MAX_CODE_LENGTH
from cards.services.formats import MAX_COPIES
from cards.words import CardWords
from games.core.cards import CardData, PrintingKind
from games.core.game import AnyGame
from games.core.language.text import UnreadCause
from games.core.schema import MAX_NAME_LENGTH, MAX_TEXT_LENGTH
from games.registry import get_game

_CAUSES = f"One of {', '.join(UnreadCause)} and {OTHER}."


class Shape(rest.Serializer[Any]):
    pass


@extend_schema_field({"type": "string", "example": "mythrel"})
class GameField(rest.CharField):
    def to_internal_value(self, data: Any) -> Any:
        return get_game(super().to_internal_value(data))


class GameQuery(Shape):
    game = GameField()


class AnyGameQuery(Shape):
    game = GameField(required=False)


class SearchQuery(GameQuery):
    q = rest.CharField(default="", allow_blank=True, trim_whitespace=False)
    order = rest.CharField(default="", allow_blank=True, help_text="name, cost, -cost, ...")


class CardPrintingSerializer(Shape):
    set = rest.CharField()
    number = rest.CharField()
    rarity = rest.CharField()
    kind = rest.CharField()


class WordingSerializer(Shape):
    name = rest.CharField()
    type = rest.CharField()
    text = rest.CharField()
    manual = rest.CharField(help_text="Why players must apply the text. Blank if they need not.")
    plays_as = rest.CharField(
        help_text="Its program in English. An editor's own wording is `plays_as` in `values`."
    )
    sample = rest.BooleanField()
    values = rest.DictField(help_text="Every column of the game's cards.")


class CardSerializer(WordingSerializer):
    id = rest.IntegerField()
    game = rest.CharField()
    url = rest.CharField()
    image = rest.CharField()
    printings = CardPrintingSerializer(many=True)


class CardDifferenceSerializer(Shape):
    column = rest.CharField()
    before = rest.CharField()
    after = rest.CharField()


class ErratumSerializer(Shape):
    version = rest.IntegerField()
    dated = rest.DateField()
    note = rest.CharField()
    differences = CardDifferenceSerializer(many=True)


class RulingSerializer(Shape):
    id = rest.IntegerField(read_only=True)
    text = rest.CharField(max_length=MAX_TEXT_LENGTH)
    dated = rest.DateField(required=False)


class LegalitySerializer(Shape):
    format = rest.CharField()
    status = rest.CharField(help_text="legal, limited, banned or not legal")
    copies = rest.IntegerField(allow_null=True)


class StoppedSentenceSerializer(Shape):
    sentence = rest.CharField(help_text="Blank if the cause is no sentence.")
    word = rest.CharField(help_text="Where reading stopped. Blank if no one word is at fault.")
    start = rest.IntegerField(help_text="The word's place in the sentence, from 0.")
    message = rest.CharField()


class ManualSentenceSerializer(StoppedSentenceSerializer):
    cause = rest.CharField(help_text=_CAUSES)
    nearest = rest.CharField(help_text="A wording that works, and may mean something else.")


class ReportedSentenceSerializer(StoppedSentenceSerializer):
    card = rest.CharField()
    in_plays_as = rest.BooleanField(help_text="It is from `plays_as`, not from the printed text.")
    printing = rest.IntegerField(allow_null=True, help_text="Null in an import.")
    line = rest.IntegerField(allow_null=True, help_text="Null but in an import.")


class CauseGroupSerializer(Shape):
    cause = rest.CharField(help_text=_CAUSES)
    label = rest.CharField()  # type: ignore[assignment]
    cards = rest.IntegerField()
    stop_words = rest.ListField(child=rest.CharField(), help_text="The commonest first.")
    sentences = ReportedSentenceSerializer(many=True)
    unlisted = rest.IntegerField(help_text="Further sentences.")


class SetReportSerializer(Shape):
    cards = rest.IntegerField()
    automatic = rest.IntegerField()
    manual = rest.IntegerField()
    partly_automatic = rest.IntegerField(help_text="Manual cards of which a part is automatic.")
    share = rest.FloatField(help_text="The automatic cards, as a fraction of 1.")
    unread_plays_as = rest.ListField(child=rest.CharField())
    causes = CauseGroupSerializer(many=True, help_text="The largest first.")


class CardHistorySerializer(CardSerializer):
    understood = rest.ListField(child=rest.CharField())
    unread = ManualSentenceSerializer(many=True)
    errata = ErratumSerializer(many=True)
    rulings = RulingSerializer(many=True)
    legality = LegalitySerializer(many=True)


class SetNameSerializer(Shape):
    code = rest.CharField(max_length=MAX_CODE_LENGTH)
    name = rest.CharField(max_length=MAX_NAME_LENGTH, default="", allow_blank=True)


class NewSetSerializer(SetNameSerializer):
    game = GameField()
    released = rest.BooleanField(default=False)


class CardSetSerializer(SetNameSerializer):
    id = rest.IntegerField()
    game = rest.CharField()
    released_at = rest.DateTimeField(allow_null=True)
    size = rest.IntegerField()


class CellsSerializer(Shape):
    cells = rest.DictField(
        child=rest.CharField(allow_blank=True), help_text="A row of the game's sheet."
    )


class CardEditSerializer(CellsSerializer):
    note = rest.CharField(default="", allow_blank=True, max_length=500)
    dated = rest.DateField(required=False)
    stamp = rest.CharField(default="", allow_blank=True, help_text="As it was read; else 409.")


class PictureSerializer(Shape):
    image = rest.FileField()


class SetCardSerializer(CellsSerializer):
    id = rest.IntegerField()
    card = rest.IntegerField(allow_null=True)
    image = rest.CharField()
    manual = rest.CharField()
    plays_as = rest.CharField(help_text="Its program in English.")
    stamp = rest.CharField()


class SketchSerializer(CellsSerializer):
    game = GameField()
    set = rest.IntegerField(
        required=False, min_value=1, max_value=2**31, help_text="A draft, whose cards it may name."
    )


class UnderstandingSerializer(WordingSerializer):
    from_rulebook = rest.DictField(child=rest.CharField(), help_text="Blank cells that it fills.")
    understood = rest.ListField(child=rest.CharField())
    unread = ManualSentenceSerializer(many=True)


class FormatRulesSerializer(Shape):
    name = rest.CharField(max_length=60)
    kinds = rest.ListField(
        child=rest.ChoiceField([kind.value for kind in PrintingKind]), required=False
    )
    sets = rest.ListField(child=rest.CharField(), required=False, allow_null=True)
    limits = rest.DictField(
        child=rest.IntegerField(min_value=0, max_value=MAX_COPIES),
        required=False,
        help_text="The most copies, by name. 0 is a ban.",
    )
    promos_in_total = rest.IntegerField(
        min_value=0, max_value=MAX_COPIES, required=False, allow_null=True
    )


class DeckFormatSerializer(FormatRulesSerializer):
    game = GameField()
    key = rest.CharField(read_only=True)


class CardFileSerializer(Shape):
    game = GameField()
    set = rest.CharField(max_length=MAX_CODE_LENGTH)
    file = rest.FileField()
    name = rest.CharField(max_length=MAX_NAME_LENGTH, default="", allow_blank=True)
    dry_run = rest.BooleanField(default=False)
    draft = rest.BooleanField(default=False)
    prune = rest.BooleanField(default=False)
    only = rest.CharField(default="", allow_blank=True)
    columns = rest.JSONField(required=False, help_text='Such as {"attack": "Might"}.')
    meanings = rest.JSONField(required=False, help_text='Such as {"type": {"Unit": "creature"}}.')
    note = rest.CharField(default="", allow_blank=True, max_length=500)
    dated = rest.DateField(required=False)
    revision = rest.CharField(required=False, help_text="A dry run's; 409 if cards have changed.")


class RowErrorSerializer(Shape):
    line = rest.IntegerField(allow_null=True)
    message = rest.CharField()


class CardChangeSerializer(Shape):
    line = rest.IntegerField(allow_null=True)
    name = rest.CharField()
    outcome = rest.CharField()
    differences = CardDifferenceSerializer(many=True)
    erratum = rest.BooleanField()


class CardGuessSerializer(Shape):
    column = rest.CharField()
    cell = rest.CharField(help_text="Give it another value in `meanings` to change the guess.")
    value = rest.CharField(help_text='The type "skip" leaves those rows out.')
    line = rest.IntegerField(help_text="The first that it was made for.")
    rows = rest.IntegerField()


class RulebookFactSerializer(Shape):
    line = rest.IntegerField()
    card = rest.CharField()
    column = rest.CharField()
    value = rest.CharField()


class CardImportSerializer(Shape):
    applied = rest.BooleanField()
    added = rest.IntegerField()
    changed = rest.IntegerField()
    unchanged = rest.IntegerField()
    removed = rest.IntegerField()
    manual = rest.ListField(child=rest.CharField())
    plays_as = rest.DictField(child=rest.CharField(), help_text="Each card's program in English.")
    report = SetReportSerializer()
    errors = RowErrorSerializer(many=True)  # type: ignore[assignment]
    notes = rest.ListField(child=rest.CharField())
    guesses = CardGuessSerializer(many=True)
    from_rulebook = RulebookFactSerializer(many=True)
    changes = CardChangeSerializer(many=True)
    columns = rest.DictField(child=rest.CharField())
    ignored = rest.ListField(child=rest.CharField())
    revision = rest.CharField()


def checked(shape: type[Shape], data: Any) -> dict[str, Any]:
    serializer = shape(data=data)
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)


def wording(game: AnyGame, card: CardData) -> dict[str, Any]:
    values = {column.name: getattr(card, column.name) for column in game.schema.columns}
    common = {name: getattr(card, name) for name in ("name", "type", "text", "manual", "sample")}
    return common | {"plays_as": program_of(game, card), "values": values}


def explained(game: AnyGame, card: CardData, words: CardWords | None = None) -> dict[str, Any]:
    explanation = explain(game, card, words)
    return {"understood": explanation.understood, "unread": explanation.unread}


def card_data(game: AnyGame, pk: int, card: CardData, image: str, printings: Any) -> dict[str, Any]:
    where = {"id": pk, "game": game.key, "url": reverse("cards:card", args=[pk])}
    return wording(game, card) | where | {"image": image, "printings": printings}


def history_data(history: History) -> dict[str, Any]:
    printings = [
        {"set": p.set.code, "number": p.number, "rarity": p.rarity, "kind": p.kind}
        for p in history.printings
    ]
    return card_data(history.game, history.row.pk, history.card, history.image, printings) | {
        **explained(history.game, history.card),
        "errata": history.errata,
        "rulings": history.rulings,
        "legality": history.legality,
    }
