"""An event's video stream: the feature match, the overlay, and the casters' delayed board."""
