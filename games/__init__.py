"""The rules of every game, in plain Python: a shared core, and a package for each game."""
