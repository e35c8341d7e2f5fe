"""Deck lists as plain values, with a reader for each format and writers. No database."""
