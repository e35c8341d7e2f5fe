"""Battlegrounds' grammar of version 1, and the conversion of its cards and values."""
