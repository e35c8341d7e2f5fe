"""What the lab plays, and what it makes of the results. Plain Python."""
