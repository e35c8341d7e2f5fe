from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_rename_models"),
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="user",
            options={
                "permissions": [
                    ("play", "Can build decks, join events and play"),
                    ("judge", "Can rule on any match"),
                    ("create_events", "Can create and import events"),
                    ("manage_players", "Can list, merge and ban players, and look after guests"),
                    ("edit_cards", "Can edit sets, cards and formats"),
                    (
                        "manage_logins",
                        "Can grant roles, and change or delete other people's logins",
                    ),
                    ("read_audit_log", "Can read the audit log"),
                    ("manage_decks", "Can see and change anyone's decks and lab runs"),
                    ("manage_events", "Can run any event, and rebuild the ratings"),
                    ("manage_online_play", "Can change realms and grant boosters"),
                ]
            },
        ),
        migrations.AddField(
            model_name="user",
            name="groups",
            field=models.ManyToManyField(
                blank=True,
                help_text="The groups this user belongs to. A user will get all permissions granted to each of their groups.",
                related_name="user_set",
                related_query_name="user",
                to="auth.group",
                verbose_name="groups",
            ),
        ),
        migrations.AddField(
            model_name="user",
            name="is_superuser",
            field=models.BooleanField(
                default=False,
                help_text="Designates that this user has all permissions without explicitly assigning them.",
                verbose_name="superuser status",
            ),
        ),
        migrations.AddField(
            model_name="user",
            name="user_permissions",
            field=models.ManyToManyField(
                blank=True,
                help_text="Specific permissions for this user.",
                related_name="user_set",
                related_query_name="user",
                to="auth.permission",
                verbose_name="user permissions",
            ),
        ),
    ]
