from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("matches", "0011_remove_result_key")]
    operations = [
        migrations.RenameModel("Proposal", "MoveRequest"),
    ]
