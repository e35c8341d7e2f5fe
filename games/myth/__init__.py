"""MYTH: four pantheons, four rounds, three cards a round."""
