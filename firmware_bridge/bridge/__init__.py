"""`counter_bridge`: from a port or a log, by way of the disk, to the hall. It uses no database."""
