"""All that is decided before a game's first move."""

from msgspec import Struct

#: In a deck list, a card that is counted but not named.
UNLISTED = "?"


class Setup(Struct, frozen=True, kw_only=True, omit_defaults=True):
    game: str
    #: Names, in turn order.
    seats: tuple[str, ...]
    teams: tuple[int, ...]
    #: Every rules option, defaults included.
    options: dict[str, str]
    #: A dealt game has a seed. Without one the players hold the cards.
    seed: str | None = None
    #: For each seat, a name for each card of its deck; None where there is no list.
    decks: tuple[tuple[str, ...] | None, ...] = ()
    shared_deck: tuple[str, ...] | None = None
