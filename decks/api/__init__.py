"""The REST API for decks."""
