"""Everything that is decided before a game's first move."""

from msgspec import Struct

#: In a deck list, a card that is counted but not named.
UNLISTED = "?"


class Setup(Struct, frozen=True, kw_only=True, omit_defaults=True):
    game: str
    #: The players' names, in turn order.
    seats: tuple[str, ...]
    teams: tuple[int, ...]
    #: Every rules option, defaults included.
    options: dict[str, str]
    #: A dealt game has a seed. Without one the players hold the cards.
    seed: str | None = None
    #: Each seat's deck, with one name for each copy; None for a seat with no list.
    decks: tuple[tuple[str, ...] | None, ...] = ()
    shared_deck: tuple[str, ...] | None = None
    #: It goes on from a position of another game, so no record can deal it again.
    continued: bool = False

    @property
    def versus(self) -> str:
        """Who plays whom, with partners together: "Ana & Cleo v Ben & Dev"."""
        sides: dict[int, list[str]] = {}
        for name, team in zip(self.seats, self.teams, strict=True):
            sides.setdefault(team, []).append(name)
        return " v ".join(map(" & ".join, sides.values()))
