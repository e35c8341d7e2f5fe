from typing import Any

from django.urls import reverse
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from cards.automation import OTHER, describe_program, explain
from cards.flavour import flavour_cells
from cards.histories import CardHistory
from cards.vocabulary import CardVocabulary
from games.core.cards import CardData, Flavour
from games.core.game import AnyGame
from games.core.language.text import UnreadCause
from games.core.schema import MAX_TEXT_LENGTH
from games.registry import get_game

CAUSES_HELP = f"One of {', '.join(UnreadCause)} and {OTHER}."


@extend_schema_field({"type": "string", "example": "mythrel"})
class GameField(serializers.CharField):
    def to_internal_value(self, data: Any) -> Any:
        return get_game(super().to_internal_value(data))


class GameQuerySerializer(serializers.Serializer[Any]):
    game = GameField()


class GameFilterSerializer(serializers.Serializer[Any]):
    game = GameField(required=False)


class CardSearchSerializer(GameQuerySerializer):
    q = serializers.CharField(default="", allow_blank=True, trim_whitespace=False)
    order = serializers.CharField(default="", allow_blank=True, help_text="name, cost, -cost, ...")


class CardPrintingSerializer(serializers.Serializer[Any]):
    set = serializers.CharField()
    number = serializers.CharField()
    rarity = serializers.CharField()
    kind = serializers.CharField()


class WordingSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    type = serializers.CharField()
    text = serializers.CharField()
    manual = serializers.CharField(
        help_text="Why players must apply the text. Blank if they need not."
    )
    plays_as = serializers.CharField(
        help_text="Its program in English. An editor's own wording is `plays_as` in `values`."
    )
    sample = serializers.BooleanField()
    values = serializers.DictField(help_text="Every column of the game's cards.")


class CardSerializer(WordingSerializer):
    id = serializers.IntegerField()
    game = serializers.CharField()
    url = serializers.CharField()
    image = serializers.CharField()
    flavour = serializers.CharField(help_text="Of the printing that `image` shows.")
    artist = serializers.CharField()
    printings = CardPrintingSerializer(many=True)


class CardDifferenceSerializer(serializers.Serializer[Any]):
    column = serializers.CharField()
    before = serializers.CharField()
    after = serializers.CharField()


class ErratumSerializer(serializers.Serializer[Any]):
    version = serializers.IntegerField(
        allow_null=True, help_text="Null if the card came from another hall with this wording."
    )
    dated = serializers.DateField()
    note = serializers.CharField()
    differences = CardDifferenceSerializer(many=True)


class RulingSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(read_only=True)
    text = serializers.CharField(max_length=MAX_TEXT_LENGTH)
    dated = serializers.DateField(required=False)


class LegalitySerializer(serializers.Serializer[Any]):
    format = serializers.CharField()
    status = serializers.CharField(help_text="legal, limited, banned or not legal")
    copies = serializers.IntegerField(allow_null=True)


class StoppedSentenceSerializer(serializers.Serializer[Any]):
    sentence = serializers.CharField(help_text="Blank if no sentence is at fault.")
    word = serializers.CharField(
        help_text="Where reading stopped. Blank if no one word is at fault."
    )
    start = serializers.IntegerField(help_text="The word's place in the sentence, from 0.")
    message = serializers.CharField()


class ManualSentenceSerializer(StoppedSentenceSerializer):
    cause = serializers.CharField(help_text=CAUSES_HELP)
    nearest = serializers.CharField(help_text="A wording that works, and may mean something else.")


class CardLogEntrySerializer(serializers.Serializer[Any]):
    dated = serializers.DateField()
    differences = CardDifferenceSerializer(source="changed", many=True)
    remark = serializers.CharField()


class CardHistorySerializer(CardSerializer):
    understood = serializers.ListField(child=serializers.CharField())
    unread = ManualSentenceSerializer(many=True)
    errata = ErratumSerializer(many=True)
    rulings = RulingSerializer(many=True)
    legality = LegalitySerializer(many=True)
    log = CardLogEntrySerializer(many=True, help_text="Changes to its printings and bans.")


class CellsSerializer(serializers.Serializer[Any]):
    cells = serializers.DictField(
        child=serializers.CharField(allow_blank=True), help_text="A row of the game's sheet."
    )


class SketchSerializer(CellsSerializer):
    game = GameField()
    set = serializers.IntegerField(
        required=False, min_value=1, max_value=2**31, help_text="A draft, whose cards it may name."
    )


class UnderstandingSerializer(WordingSerializer):
    from_rulebook = serializers.DictField(
        child=serializers.CharField(), help_text="The filled blanks."
    )
    understood = serializers.ListField(child=serializers.CharField())
    unread = ManualSentenceSerializer(many=True)


def wording_data(game: AnyGame, card: CardData) -> dict[str, Any]:
    values = {column.name: getattr(card, column.name) for column in game.schema.columns}
    common = {name: getattr(card, name) for name in ("name", "type", "text", "manual", "sample")}
    return common | {"plays_as": describe_program(game, card), "values": values}


def explanation_data(
    game: AnyGame, card: CardData, words: CardVocabulary | None = None
) -> dict[str, Any]:
    explanation = explain(game, card, words)
    return {"understood": explanation.understood, "unread": explanation.unread}


def card_data(
    game: AnyGame, pk: int, card: CardData, image: str, flavour: Flavour, printings: Any
) -> dict[str, Any]:
    where = {"id": pk, "game": game.key, "url": reverse("cards:card", args=[pk])}
    shown = {"image": image, **flavour_cells(flavour), "printings": printings}
    return wording_data(game, card) | where | shown


def history_data(history: CardHistory) -> dict[str, Any]:
    printings = [
        {"set": p.set.code, "number": p.number, "rarity": p.rarity, "kind": p.kind}
        for p in history.printings
    ]
    shown = history.card, history.image, history.flavour
    return card_data(history.game, history.row.pk, *shown, printings) | {
        **explanation_data(history.game, history.card),
        "errata": history.errata,
        "rulings": history.rulings,
        "log": history.log,
        "legality": history.legality,
    }
