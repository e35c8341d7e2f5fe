from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0001_initial")]
    operations = [
        migrations.RenameModel("Change", "EventChange"),
        migrations.RenameModel("Staff", "StaffMember"),
        migrations.RenameModel("Place", "PairingSide"),
        migrations.RenameIndex(
            model_name="eventchange",
            new_name="tournaments_event_i_5fd5af_idx",
            old_name="tournaments_event_i_633010_idx",
        ),
    ]
