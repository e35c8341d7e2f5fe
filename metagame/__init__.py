"""What is played in the hall's events, and what wins."""
