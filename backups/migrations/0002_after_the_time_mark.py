"""Has the time mark's table made before any app that sorts after this one is migrated.

`matches.0013` reads steady time and does not say that it needs that table. Django takes the apps
in the order of their names, so an app that depends on `matches` may come before `hall`.
"""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("backups", "0001_initial"), ("hall", "0001_time_mark")]
