from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("firmware_bridge", "0001_initial")]
    operations = [
        migrations.RenameModel("Entry", "RoundTotals"),
        migrations.RenameModel("Reading", "CounterReading"),
        migrations.AlterModelOptions(
            name="roundtotals",
            options={"ordering": ("round",), "verbose_name_plural": "round totals"},
        ),
        migrations.RenameIndex(
            model_name="counterreading",
            new_name="firmware_br_counter_447949_idx",
            old_name="firmware_br_counter_e17d37_idx",
        ),
        migrations.RenameIndex(
            model_name="counterreading",
            new_name="firmware_br_counter_d27da9_idx",
            old_name="firmware_br_counter_8256d3_idx",
        ),
    ]
