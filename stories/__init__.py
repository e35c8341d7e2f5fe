"""A player's own story: their matches and their opponents, in every way of playing."""
