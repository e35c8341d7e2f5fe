"""Reads and writes deck lists in every supported format. Nothing here uses the database."""
