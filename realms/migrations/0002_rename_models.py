from typing import Any

from django.db import migrations
from django.db.models import Value
from django.db.models.functions import Replace

# Of all the models that were renamed in this release, audit rows name only this one.
OLD, NEW = "realms.terms:", "realms.realmsettings:"


def rewrite_audit_subjects(old: str, new: str) -> Any:
    def rewrite(apps: Any, schema_editor: Any) -> None:
        rows = apps.get_model("accounts", "AuditEntry").objects.using(
            schema_editor.connection.alias
        )
        rows.filter(subject__startswith=old).update(
            subject=Replace("subject", Value(old), Value(new))
        )

    return rewrite


class Migration(migrations.Migration):
    dependencies = [("accounts", "0001_initial"), ("realms", "0001_initial")]
    operations = [
        migrations.RenameModel("Entry", "LedgerEntry"),
        migrations.RenameModel("Locker", "Inventory"),
        migrations.RenameModel("Bout", "OnlineMatch"),
        migrations.RenameModel("Part", "OnlineSeat"),
        migrations.RenameModel("Clock", "MatchClock"),
        migrations.RenameModel("Terms", "RealmSettings"),
        migrations.RenameModel("Bot", "BotPlayer"),
        migrations.RenameModel("Lobby", "LobbyLock"),
        migrations.AlterModelOptions(
            name="ledgerentry",
            options={"ordering": ("-id",), "verbose_name_plural": "ledger entries"},
        ),
        migrations.RunPython(rewrite_audit_subjects(OLD, NEW), rewrite_audit_subjects(NEW, OLD)),
    ]
