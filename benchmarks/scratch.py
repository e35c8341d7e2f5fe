"""Importing this sets Django up on a hall that is thrown away. Import it before any model.

The database is a new SQLite file, or the empty one that DATABASE_URL names.
"""

import os
import tempfile
from pathlib import Path

import django
from django.core.management import call_command

_folder = tempfile.TemporaryDirectory(prefix="mythhall-benchmark-")
FOLDER = Path(_folder.name)

os.environ |= {"MYTHHALL_DATA": str(FOLDER), "DJANGO_SETTINGS_MODULE": "config.settings"}
django.setup()
call_command("setup", verbosity=0)
