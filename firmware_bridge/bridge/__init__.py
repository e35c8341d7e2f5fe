"""`counter_bridge` reads a port or a log, saves each reading to disk, and sends it to the hall."""
