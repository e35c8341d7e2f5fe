"""Mythrel's five realms."""

from games.core.realms import Realm

_FINISH_OFF = (("concede", "idles"),)

REALMS = (
    Realm(
        "tranquil", "Tranquil", "Your own deck, unranked. Leave whenever you like.",
        ranked=False, format="casual",
    ),
    Realm(
        "origin", "Origin", "Your own deck, ranked. Wins here raise your level.",
        ladder="origin", options=_FINISH_OFF, gives_levels=True,
    ),
    Realm(
        "vortex", "Vortex", "A preset deck at random, ranked on a ladder of its own.",
        ladder="vortex", options=_FINISH_OFF, deals_presets=True,
    ),
    Realm(
        "league", "League", "Your own deck, in weekly seasons. The top five win boosters.",
        ladder="league", options=_FINISH_OFF, least_level=5, seasonal=True,
    ),
    Realm(
        "gauntlet", "Gauntlet", "A preset deck at random. Win 1 to 4 Dragon Scales, or lose 1.",
        deals_presets=True, pays_scales=True,
    ),
)  # fmt: skip
