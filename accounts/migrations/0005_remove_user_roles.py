from django.db import migrations


class Migration(migrations.Migration):
    # PostgreSQL cannot alter a table in the transaction that changed its rows.
    dependencies = [("accounts", "0004_roles_as_groups")]
    operations = [migrations.RemoveField("user", "roles")]
