"""Who may do what: a row for each route and method. `rows.Row` says how to read one."""

from tests.security.table import accounts, admin, cards, decks, events, matches, online

TABLE = [
    row for area in (accounts, cards, decks, matches, events, online, admin) for row in area.ROWS
]
