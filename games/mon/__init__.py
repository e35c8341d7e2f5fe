"""MON: Anarchy Phantasy: 54 characters who are also the dice."""
