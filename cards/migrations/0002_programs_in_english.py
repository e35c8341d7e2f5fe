"""Each stored card's compiled effects become a program in English that does the same.

An event that has begun keeps those. Present cards are read again as the hall next starts.
"""

from itertools import islice
from typing import Any

from django.db import migrations

from games.registry import get_game
from games.version1.cards import stored_card_text


def convert_cards(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    versions = apps.get_model("cards", "CardVersion").objects.using(alias)
    _convert(versions.all(), "data", "card__game")
    printings = apps.get_model("cards", "Printing").objects.using(alias)
    _convert(printings.exclude(draft=""), "draft", "set__game")


def _convert(rows: Any, field: str, game: str) -> None:
    stored = iter(list(rows.values_list("pk", game, field)))
    while batch := list(islice(stored, 200)):
        converted = [
            rows.model(pk=pk, **{field: stored_card_text(get_game(key), text)})
            for pk, key, text in batch
        ]
        rows.bulk_update(converted, [field])


class Migration(migrations.Migration):
    dependencies = [("cards", "0001_initial")]
    operations = [migrations.RunPython(convert_cards)]
