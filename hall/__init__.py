"""What every app shares: refusals, forms, hooks, polling, background work, commands and set-up."""
