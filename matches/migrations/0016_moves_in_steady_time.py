from django.db import migrations, models

import hall.steady


class Migration(migrations.Migration):
    dependencies = [("matches", "0015_indexes_for_long_histories")]

    # The database knows no default, and SQLite would copy every move to change it.
    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField(
                    model_name="move",
                    name="created_at",
                    field=models.DateTimeField(default=hall.steady.now),
                )
            ]
        )
    ]
