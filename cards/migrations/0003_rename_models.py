from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("cards", "0002_programs_in_english")]
    operations = [
        migrations.RenameModel("Pool", "CardPool"),
        migrations.RenameModel("Limit", "CardLimit"),
    ]
