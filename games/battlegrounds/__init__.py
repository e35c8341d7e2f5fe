"""Mythic Battlegrounds: Legion against Coalition, for two, three, or two against two."""
