class BridgeError(Exception):
    """Something that waiting will not mend. The message says what to do."""


class HallAway(Exception):
    """The hall did not answer, and may later."""
