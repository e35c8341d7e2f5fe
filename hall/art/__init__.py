"""Makes a picture for a card that has none, from the words on the card."""
