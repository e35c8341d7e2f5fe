class BridgeError(Exception):
    """A problem that waiting will not fix. The message says what to do."""


class HallUnreachable(Exception):
    """The hall did not answer, and may later."""
