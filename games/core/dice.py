"""Seeded random numbers for dealt games."""

from hashlib import blake2b
from struct import Struct

_BLOCK = Struct("<8Q")


class Dice:
    """A sequence of random numbers in which the nth can be computed directly from the seed.

    A game resumes from its count of rolls alone, the numbers are the same on every Python, and the
    numbers that a player has seen reveal nothing about the seed or the later numbers.
    """

    __slots__ = ("_block", "_index", "_keyed", "_seed")

    def __init__(self, seed: str) -> None:
        self._seed = seed
        #: Made at the first roll, since most copies of a position never roll.
        self._keyed: blake2b | None = None
        self._index = -1
        self._block: tuple[int, ...] = ()

    def roll(self, nth: int, sides: int) -> int:
        """Return the nth number of the sequence, from 0 to `sides` - 1."""
        if nth >> 3 != self._index:
            self._index = nth >> 3
            self._keyed = self._keyed or blake2b(key=blake2b(self._seed.encode()).digest())
            hashed = self._keyed.copy()
            hashed.update(self._index.to_bytes(8, "little"))
            self._block = _BLOCK.unpack(hashed.digest())
        return self._block[nth & 7] % sides
