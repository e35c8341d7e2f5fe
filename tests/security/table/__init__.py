"""Who may do what: a row for each route and method. `rows.Row` says how to read one."""

from tests.security.table import (
    accounts,
    admin,
    broadcast,
    cards,
    decks,
    events,
    feed,
    judging,
    large_events,
    matches,
    metagame,
    online,
    series,
    server,
    shop,
)

AREAS = (accounts, cards, decks, matches, events, series, metagame, online, server, shop, admin)
AREAS += (judging, large_events, broadcast, feed)
TABLE = [row for area in AREAS for row in area.ROWS]
