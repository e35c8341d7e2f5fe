"""Matches, their results, games and moves, the table and replays."""
