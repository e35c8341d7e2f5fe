"""Plays the lab's games and computes their statistics. Nothing here uses Django."""
