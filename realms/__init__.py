"""Play online: queues, invitations, clocks and bots; seasons, collections and cosmetics."""
