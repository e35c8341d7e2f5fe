"""What every app shares: errors, hooks, polling, commands and the home page."""
