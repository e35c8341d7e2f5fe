"""The ways in which a game is played online."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Realm:
    key: str
    name: str
    blurb: str
    #: Its matches count in the rankings, and leaving one is a loss.
    ranked: bool = True
    #: The ladder that rates it, if one does.
    ladder: str = ""
    #: The format of its decks; blank is the game's default.
    format: str = ""
    #: Each seat is dealt a preset deck at random, and brings none.
    deals_presets: bool = False
    options: tuple[tuple[str, str], ...] = ()
    #: Its wins raise a player's level.
    gives_levels: bool = False
    least_level: int = 1
    #: It is played in weekly seasons, with prizes.
    seasonal: bool = False
    #: A win earns Dragon Scales, and a loss costs one.
    pays_scales: bool = False


FRIENDLY = Realm("friendly", "Friendly", "Nothing is at stake.", ranked=False, format="casual")
RANKED = Realm("ranked", "Ranked", "Rated on the online ladder.", ladder="online")
