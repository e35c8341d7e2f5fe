from django.db import migrations


class Migration(migrations.Migration):
    # The second knows the model by its old name.
    dependencies = [
        ("matches", "0011_remove_result_key"),
        ("accounts", "0010_hide_contacts_in_names"),
    ]
    operations = [
        migrations.RenameModel("Proposal", "MoveRequest"),
    ]
