from files.names import normalize_name

#: Each column, with the other headings that are accepted for it.
MAIN_COLUMNS = {
    "round": ("rnd", "rd", "round number", "round no", "round #"),
    "player": ("player 1", "player a", "player name", "name"),
    "opponent": ("player 2", "player b", "opponent name", "opp"),
    "wins": ("won", "w", "games won", "game wins", "player wins", "player 1 wins"),
    "losses": ("lost", "l", "games lost", "game losses", "opponent wins", "player 2 wins"),
    "draws": ("drawn", "draw", "d", "ties", "tied", "games drawn", "game draws"),
}
#: Optional columns. An export has only those that its event needs.
EXTRA_COLUMNS = (
    "ruling", "pod", "partner", "opponent_partner", "plays_as", "opponent_plays_as",
    "bracket", "bout", "seed", "opponent_seed", "deck", "opponent_deck",
)  # fmt: skip
_DECKS = {
    "deck": (
        *("archetype", "player deck", "player's deck", "player archetype", "deck name"),
        *("deck 1", "player 1 deck", "deck a", "player a deck"),
    ),
    "opponent_deck": (
        *("opponent archetype", "opponent's deck", "opp deck", "opponent deck name"),
        *("deck 2", "player 2 deck", "deck b", "player b deck"),
    ),
}
#: One column, as in "2-1-0", that a sheet may have in place of the wins, losses and draws.
SCORE = {
    "score": ("result", "match result", "match score", "games", "record", "w-l-d", "w-l", "w/l/d")
}
COLUMNS = MAIN_COLUMNS | dict.fromkeys(EXTRA_COLUMNS, ()) | _DECKS | SCORE
REQUIRED = ("round", "player", "opponent")

#: The values of `ruling`. "played" says that a name such as "Bye" is a person's.
FORFEIT, PLAYING, PLAYED, SEEDED, REST = RULINGS = (
    "forfeit",
    "playing",
    "played",
    "seeded",
    "rest",
)
#: Separates the sides of a team's members.
SEPARATOR = " & "


def means_nobody(name: str) -> bool:
    """Return whether a name is blank or marks a bye, such as "BYE", "(bye)" or "-"."""
    word = normalize_name(name).strip("-*()[] ")
    return word in ("", "bye", "none", "null", "n/a", "no opponent")
