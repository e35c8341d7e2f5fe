from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("ratings", "0001_initial")]
    operations = [
        migrations.RenameModel("Owed", "PendingRating"),
        migrations.RenameModel("Change", "RatingChange"),
        migrations.RenameIndex(
            model_name="ratingchange",
            new_name="ratings_rat_game_eda3ba_idx",
            old_name="ratings_cha_game_d3a87f_idx",
        ),
    ]
