from datetime import UTC, datetime
from typing import Any

import django.db.models.deletion
from django.db import migrations, models
from django.db.models import Count, Min

import hall.steady

LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)


def store_versions(apps: Any, schema_editor: Any) -> None:
    """An event's version was the count of its changes, so it goes on from there."""
    alias = schema_editor.connection.alias
    event, subject, version = (
        apps.get_model("tournaments", name) for name in ("Event", "LogSubject", "EventVersion")
    )
    changes = subject.objects.using(alias)
    counts = dict(changes.values_list("event").annotate(Count("pk")))
    ids = list(event.objects.using(alias).values_list("pk", flat=True))
    numbers = ("number", "for_everyone", "beyond_results", "for_lists")
    version.objects.using(alias).bulk_create(
        version(event_id=pk, lists_due_at=LONG_AGO, **dict.fromkeys(numbers, counts.get(pk, 0)))
        for pk in ids
    )
    changes.bulk_create(subject(event_id=pk, subject=f"tournaments.event:{pk}") for pk in ids)
    firsts = changes.values("event", "subject").annotate(first=Min("pk")).values("first")
    changes.exclude(pk__in=firsts).delete()
    schema_editor.connection.check_constraints()  # PostgreSQL alters no table with checks pending.


def of_event(field: Any, **options: Any) -> Any:
    return field(on_delete=django.db.models.deletion.CASCADE, to="tournaments.event", **options)


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0009_seeds_rests_and_former_tables")]

    operations = [
        migrations.AddIndex(
            "Event", models.Index(fields=["starts_at", "id"], name="events_by_start")
        ),
        migrations.AddIndex(
            "Event", models.Index(fields=["status", "starts_at", "id"], name="events_by_status")
        ),
        migrations.RemoveIndex("EventChange", "tournaments_event_i_5fd5af_idx"),
        migrations.RemoveField("EventChange", "audience"),
        migrations.RenameModel("EventChange", "LogSubject"),
        migrations.AlterField(
            "LogSubject", "event", of_event(models.ForeignKey, related_name="log_subjects")
        ),
        migrations.CreateModel(
            "EventVersion",
            [
                (
                    "event",
                    of_event(
                        models.OneToOneField, primary_key=True, related_name="+", serialize=False
                    ),
                ),
                ("number", models.PositiveBigIntegerField(default=0)),
                ("for_everyone", models.PositiveBigIntegerField(default=0)),
                ("beyond_results", models.PositiveBigIntegerField(default=0)),
                ("for_lists", models.PositiveBigIntegerField(default=0)),
                ("lists_due_at", models.DateTimeField(default=hall.steady.now)),
            ],
        ),
        migrations.CreateModel(
            "EntryVersion",
            [
                ("entry_id", models.PositiveBigIntegerField(primary_key=True, serialize=False)),
                ("event", of_event(models.ForeignKey, db_index=False, related_name="+")),
                ("number", models.PositiveBigIntegerField()),
            ],
            {"indexes": [models.Index(fields=["event", "number"], name="entries_by_version")]},
        ),
        migrations.RunPython(store_versions, migrations.RunPython.noop),
        migrations.AddConstraint(
            "LogSubject", models.UniqueConstraint("subject", "event", name="a_subject_logged_once")
        ),
    ]
