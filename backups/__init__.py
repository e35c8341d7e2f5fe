"""Backups: a whole hall in one file, whatever its database.

Tables are read and written through the models as they were at the backup's migrations. So no app
declares anything, and an old backup is upgraded by the same migrations as an old hall.
"""
