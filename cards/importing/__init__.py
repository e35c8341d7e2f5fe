"""Reads card files of every kind. Nothing here touches the database."""
