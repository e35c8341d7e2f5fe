"""Mythic Challenge: four peoples in a deck of playing cards, and the highest field wins."""
