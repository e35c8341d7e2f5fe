"""MYTH: its first grammar, and what its cards and values come to today."""
