"""A counter's three numbers, and what its buttons do to them."""

from enum import Enum
from typing import NamedTuple

#: What the sketch can hold.
MAX_POINTS = 255
MAX_HEALTH = 9999
LIMITS = (
    f"A counter holds 0 to {MAX_POINTS} attack and defense, "
    f"and -{MAX_HEALTH:,} to {MAX_HEALTH:,} health."
)


class Totals(NamedTuple):
    """The other team's attack, and the team's own defense and health."""

    attack: int
    defense: int
    health: int

    @property
    def damage(self) -> int:
        return max(0, self.attack - self.defense)

    @property
    def points(self) -> int:
        return self.attack + self.defense

    @property
    def applied(self) -> "Totals":
        return Totals(0, 0, self.health - self.damage)

    @property
    def fits_a_counter(self) -> bool:
        both = self.attack, self.defense
        return min(both) >= 0 and max(both) <= MAX_POINTS and abs(self.health) <= MAX_HEALTH

    def __str__(self) -> str:
        return f"attack {self.attack}, defense {self.defense}, health {self.health}"


class Chord(Enum):
    """The buttons that go down together."""

    MORE_ATTACK = ("green",)
    MORE_DEFENSE = ("red",)
    LESS_ATTACK = ("green", "blue")
    LESS_DEFENSE = ("red", "blue")
    APPLY = ("green", "red")

    @property
    def key(self) -> str:
        """Its name in requests, such as `green+blue`."""
        return "+".join(self.value)

    def on(self, totals: Totals) -> Totals:
        if self is Chord.APPLY:
            return Totals(0, 0, max(-MAX_HEALTH, totals.applied.health))
        key = "attack" if "green" in self.value else "defense"
        points = getattr(totals, key) + (-1 if "blue" in self.value else 1)
        return totals._replace(**{key: min(max(points, 0), MAX_POINTS)})


CHORDS = {chord.key: chord for chord in Chord}
