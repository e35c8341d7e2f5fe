from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("accounts", "0001_initial")]
    operations = [
        migrations.RenameModel("Link", "SecretLink"),
        migrations.RenameModel("Attempt", "LimitedAttempt"),
    ]
