"""Deck versions, list readers and writers, and the builder."""
