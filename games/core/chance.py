"""Chance for dealt games."""

from hashlib import blake2b
from struct import Struct

_BLOCK = Struct("<8Q")


class Dice:
    """The nth number of a seed, for any n.

    A game resumes from its count of rolls alone, the numbers are the same on every Python, and
    those that a player has seen tell nothing of the seed or of the rest.
    """

    __slots__ = ("_block", "_index", "_keyed")

    def __init__(self, seed: str) -> None:
        self._keyed = blake2b(key=blake2b(seed.encode()).digest())
        self._index = -1
        self._block: tuple[int, ...] = ()

    def roll(self, nth: int, sides: int) -> int:
        """From 0 to `sides` - 1."""
        if nth >> 3 != self._index:
            self._index = nth >> 3
            hashed = self._keyed.copy()
            hashed.update(self._index.to_bytes(8, "little"))
            self._block = _BLOCK.unpack(hashed.digest())
        return self._block[nth & 7] % sides
