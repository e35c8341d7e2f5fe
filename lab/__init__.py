"""The deck lab: bots play a deck, two versions of one, or a whole set, thousands of times."""
