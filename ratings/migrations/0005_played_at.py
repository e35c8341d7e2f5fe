import django.utils.timezone
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models.functions import Coalesce


def find_last_matches(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    alias = schema_editor.connection.alias
    same = {name: models.OuterRef(name) for name in ("player", "game", "ladder")}
    changes = apps.get_model("ratings", "RatingChange").objects.using(alias).filter(**same)
    last = models.Subquery(changes.order_by("-finished_at").values("finished_at")[:1])
    apps.get_model("ratings", "Rating").objects.using(alias).update(
        played_at=Coalesce(last, "played_at")
    )


class Migration(migrations.Migration):
    dependencies = [("ratings", "0004_indexes_for_long_histories")]

    operations = [
        migrations.AddField(
            "rating",
            "played_at",
            models.DateTimeField(default=django.utils.timezone.now),
            preserve_default=False,
        ),
        migrations.RunPython(find_last_matches, migrations.RunPython.noop),
    ]
