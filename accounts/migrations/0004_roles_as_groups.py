"""Moves roles from a JSON list to Django's groups. An administrator becomes a superuser."""

from typing import Any

from django.db import migrations


def lists_to_groups(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    users = apps.get_model("accounts", "User").objects.using(alias)
    groups = apps.get_model("auth", "Group").objects.using(alias)
    membership = users.model.groups.through
    held = list(users.values_list("pk", "roles"))
    users.filter(pk__in=[pk for pk, roles in held if "administrator" in roles]).update(
        is_superuser=True
    )
    for name in ("card_editor", "organiser", "judge", "player"):
        group, _ = groups.get_or_create(name=name)
        membership.objects.using(alias).bulk_create(
            membership(user_id=pk, group_id=group.pk) for pk, roles in held if name in roles
        )


def groups_to_lists(apps: Any, schema_editor: Any) -> None:
    for user in apps.get_model("accounts", "User").objects.using(schema_editor.connection.alias):
        user.roles = ["administrator"] if user.is_superuser else []
        user.roles += user.groups.order_by("pk").values_list("name", flat=True)
        user.save(update_fields=["roles"])
        user.groups.clear()


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_add_permissions")]
    operations = [migrations.RunPython(lists_to_groups, groups_to_lists)]
