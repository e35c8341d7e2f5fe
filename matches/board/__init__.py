"""Draws a position as a board. `templatetags/boards.py` offers this to templates."""
