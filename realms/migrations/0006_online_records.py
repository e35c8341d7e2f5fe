import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def add_up_outcomes(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    alias, record = schema_editor.connection.alias, apps.get_model("realms", "OnlineRecord")
    seats = apps.get_model("realms", "OnlineSeat").objects.using(alias).exclude(verdict="")
    counts = {v: models.Count("pk", filter=models.Q(verdict=v)) for v in ("won", "lost", "drew")}
    rows = seats.values(
        player_id=models.F("seat__player"),
        game=models.F("seat__match__game"),
        realm=models.F("bout__realm"),
    ).annotate(**counts)
    record.objects.using(alias).bulk_create(record(**row) for row in rows)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0011_indexes_for_long_histories"),
        ("matches", "0015_indexes_for_long_histories"),
        ("realms", "0005_rematches"),
    ]

    operations = [
        migrations.CreateModel(
            name="OnlineRecord",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=20)),
                ("realm", models.CharField(max_length=20)),
                ("won", models.PositiveIntegerField()),
                ("lost", models.PositiveIntegerField()),
                ("drew", models.PositiveIntegerField()),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="accounts.player",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        models.F("player"),
                        models.F("game"),
                        models.F("realm"),
                        name="one_record_a_realm",
                    )
                ],
            },
        ),
        migrations.RunPython(add_up_outcomes, migrations.RunPython.noop),
    ]
