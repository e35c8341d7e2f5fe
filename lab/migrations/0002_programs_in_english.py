"""The cards of each plan get programs in English, in place of their compiled effects."""

from typing import Any

from django.db import migrations
from msgspec import json

from games.registry import get_game
from games.version1.cards import stored_card


def convert_plans(apps: Any, schema_editor: Any) -> None:
    plans = apps.get_model("lab", "StoredPlan").objects.using(schema_editor.connection.alias)
    for pk, key in list(plans.values_list("pk", "run__game")):
        plan = json.decode(plans.get(pk=pk).data)
        plan["cards"] = [stored_card(get_game(key), card) for card in plan["cards"]]
        plans.filter(pk=pk).update(data=json.encode(plan).decode())


class Migration(migrations.Migration):
    dependencies = [("lab", "0001_initial")]
    operations = [migrations.RunPython(convert_plans)]
