"""Bots: programs that can take a seat in any dealt game."""
