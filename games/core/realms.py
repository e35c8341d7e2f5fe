"""Realms: the queues in which a game is played online."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Realm:
    key: str
    name: str
    blurb: str
    #: The realm's matches count in the rankings, and leaving a match is a loss.
    ranked: bool = True
    #: The ladder on which its matches are rated, if any.
    ladder: str = ""
    #: The format of the realm's decks; blank is the game's default.
    format: str = ""
    #: Each seat is dealt a random preset deck instead of bringing its own.
    deals_presets: bool = False
    options: tuple[tuple[str, str], ...] = ()
    #: A win raises the player's level.
    gives_levels: bool = False
    least_level: int = 1
    #: The realm has weekly seasons, with prizes.
    seasonal: bool = False
    #: A win earns Dragon Scales, and a loss costs one.
    pays_scales: bool = False


FRIENDLY = Realm("friendly", "Friendly", "Nothing is at stake.", ranked=False, format="casual")
RANKED = Realm("ranked", "Ranked", "Rated on the online ladder.", ladder="online")
