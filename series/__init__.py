"""Series: events that are joined into a league, with one table."""
