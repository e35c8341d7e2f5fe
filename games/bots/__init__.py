"""Programs that take a seat in any dealt game."""
