"""The MYTH counter: its sketch, its lines, the serial bridge, and their place in a match."""
