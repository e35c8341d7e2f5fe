"""What all games share: cards, deck checks, state, events, notation and the referee."""
