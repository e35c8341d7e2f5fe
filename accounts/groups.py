"""Creates the Django group of each role."""

from itertools import chain

from django.apps import apps
from django.contrib.auth import models as auth
from django.contrib.auth.management import create_permissions
from django.db import DEFAULT_DB_ALIAS, transaction
from django.db.models import Q

from accounts.permissions import GROUP_ADMIN_APPS, GROUP_PERMISSIONS


def install_groups(using: str = DEFAULT_DB_ALIAS, **_: object) -> None:
    """Give each group the permissions that `accounts.permissions` lists. It is safe to repeat."""
    with transaction.atomic(using):
        # Django creates these after migrating, which a kill may have cut short.
        for label in ("accounts", *chain(*GROUP_ADMIN_APPS.values())):
            create_permissions(apps.get_app_config(label), verbosity=0, using=using)
        for role, codenames in GROUP_PERMISSIONS.items():
            admin_apps = GROUP_ADMIN_APPS.get(role, ())
            own = Q(content_type__app_label="accounts", codename__in=codenames)
            wanted = own | Q(content_type__app_label__in=admin_apps)
            group, _created = auth.Group.objects.using(using).get_or_create(name=role)
            group.permissions.set(auth.Permission.objects.using(using).filter(wanted))
