from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("matches", "0002_events_version_2")]
    operations = [
        migrations.RenameModel("Game", "MatchGame"),
    ]
