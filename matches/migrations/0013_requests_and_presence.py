import django.db.models.deletion
from django.db import migrations, models

import hall.steady


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0012_rename_proposal"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="moverequest",
            options={"ordering": ("id",)},
        ),
        migrations.AddField(
            model_name="moverequest",
            name="after",
            field=models.CharField(blank=True, max_length=64),
        ),
        migrations.AddField(
            model_name="moverequest",
            name="ended_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="moverequest",
            name="ended_with",
            field=models.CharField(blank=True, max_length=64),
        ),
        migrations.AddField(
            model_name="moverequest",
            name="outcome",
            field=models.CharField(
                blank=True,
                choices=[
                    ("made", "Made"),
                    ("refused", "Refused"),
                    ("withdrawn", "Withdrawn"),
                    ("lapsed", "Lapsed"),
                ],
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="moverequest",
            name="pinned",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="moverequest",
            name="vouched",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="moverequest",
            name="words",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="away",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="seat",
            name="heard_at",
            field=models.DateTimeField(default=hall.steady.now),
        ),
        migrations.AlterField(
            model_name="moverequest",
            name="game",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="requests",
                to="matches.matchgame",
            ),
        ),
        migrations.AddConstraint(
            model_name="moverequest",
            constraint=models.UniqueConstraint(
                models.F("game"), models.F("key"), name="one_request_a_key"
            ),
        ),
    ]
