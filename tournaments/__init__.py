"""Events, entries, rounds, pairing, standings and brackets."""
