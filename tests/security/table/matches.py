from tests.security.people import (
    ANYONE,
    API_PLAYERS,
    HALL_JUDGES,
    LOGINS,
    NOBODY,
    OWNER,
    PLAYERS,
    SEATED,
    STAFF,
)
from tests.security.table.rows import DELETE, GET, POST, form, read, under

AT_TABLE = SEATED | HALL_JUDGES
OWN_TEAM = OWNER | HALL_JUDGES
MOVE = {"line": "{end_turn}", "key": "next", "after": "{last_key}"}
# In a dealt game nobody moves for another, not even an official.
DEALT_MOVE = {"line": "{concede}", "key": "next", "after": "{dealt_key}"}
ANSWER = {"key": "{proposal}", "agree": False}
ROUND = {"round": 1, "attack": 3, "defense": 1}
TOTALS = {"attack": 1, "defense": 2, "health": 70}
PRESS = {"chord": "green", "key": "press"}
SHOWN = {"reading": "{reading}"}


def on_panel(path, body=None):
    """A button of the counters' panel, which htmx draws again with the refusal on top."""
    return POST(path, OWN_TEAM, body, refusal=422)


ROWS = [
    *under(
        "/matches/",
        read(ANYONE, "", "counter/", "{reported}/", "{uploaded}/games/1/"),
        form("new/mythrel/", PLAYERS, {"others": "Zed"}),
        form("upload/", PLAYERS, {"text": "{record}"}),
        POST("{match}/report/", AT_TABLE, {"wins_0": 1, "wins_1": 0, "draws": 0}),
        POST("{event_match}/report/", SEATED | STAFF, {"wins_0": 2, "wins_1": 1, "draws": 0}),
        POST("{reported}/confirm/", AT_TABLE - OWNER, {"number": 1}),
        POST("{reported}/dispute/", SEATED, {"number": 1}),
        POST("{reported}/withdraw/", HALL_JUDGES),
        POST("{played}/games/1/reopen/", HALL_JUDGES, {"reason": "A miscount"}),
        POST("{uploaded}/delete/", OWNER | HALL_JUDGES),
        POST("{match}/rating/", SEATED, {"wish": "1"}),
        POST("{played}/show-cards/", SEATED, {"show": "1"}),
        POST("{played}/show-cards/", HALL_JUDGES, {"show": "1", "everyone": "1"}),
        form("{between_games}/sideboard/", SEATED, "{sideboarding}"),
        read(ANYONE, "{match}/table/", "{myth}/table/", "{dealt}/table/position/"),
        POST("{event_match}/table/sit/", SEATED),
        POST("{between_games}/table/start/", AT_TABLE),
        POST("{match}/table/move/", AT_TABLE, MOVE),
        POST("{dealt}/table/move/", OWNER, DEALT_MOVE),
        read(AT_TABLE, "{match}/table/why/?line={end_turn}", "{match}/table/cards/?seat=0&q=imp"),
        read(AT_TABLE, "{match}/table/names/"),
        POST("{match}/table/answer/", AT_TABLE, {"keys": "{proposal}"}),
        under(
            "{played}/games/1/",
            read(ANYONE, "?move=1", "frame/?move=1", "download/"),
            POST("moves/1/comments/", PLAYERS, {"text": "Well played"}),
            POST("comments/{comment}/delete/", OWNER | HALL_JUDGES),
        ),
        GET("{dealt}/games/1/download/", NOBODY),
    ),
    *under(
        "/api/v1/matches/",
        read(ANYONE, "", "{match}/", "{dealt}/table/"),
        POST("", API_PLAYERS, {"game": "mythrel", "others": ["Zed"], "options": {}}),
        POST("check/", LOGINS, {"text": "{record}"}, changes=False),
        POST("upload/", API_PLAYERS, {"text": "{record}"}),
        POST("{match}/result/", AT_TABLE, {"wins": [1, 0], "reason": "Won", "key": "report"}),
        DELETE("{reported}/result/", HALL_JUDGES),
        DELETE("{event_match}/result/", STAFF),
        POST("{reported}/confirm/", AT_TABLE - OWNER, {"number": 1}),
        POST("{reported}/dispute/", SEATED, {"number": 1}),
        POST("{played}/games/1/reopen/", HALL_JUDGES, {"reason": "A miscount"}),
        DELETE("{uploaded}/", OWNER | HALL_JUDGES),
        POST("{match}/rating/", SEATED, {"rated": True}),
        POST("{played}/show-cards/", SEATED, {"show": True}),
        POST("{played}/show-cards/", HALL_JUDGES, {"show": True, "everyone": True}),
        POST("{between_games}/sideboard/", SEATED, {"counts": "{lineup}"}),
        POST("{event_match}/sit/", SEATED),
        POST("{between_games}/games/", AT_TABLE, {"first": 0}),
        POST("{match}/moves/", AT_TABLE, MOVE),
        POST("{dealt}/moves/", OWNER, DEALT_MOVE),
        POST("{match}/proposal/", AT_TABLE, ANSWER),
        under(
            "{played}/games/1/",
            read(ANYONE, "", "record/", "comments/"),
            POST("comments/", API_PLAYERS, {"move": 1, "text": "Well played"}),
            DELETE("comments/{comment}/", OWNER | HALL_JUDGES),
        ),
        GET("{dealt}/games/1/record/", NOBODY),
    ),
    *under(
        "/ratings/", read(ANYONE, "", "players/{owner_id}/", "matches/{played}/", "mythrel/events/")
    ),
    *under("/players/{owner_id}/", read(ANYONE, "matches/", "opponents/")),
    *under("/api/v1/players/{owner_id}/", read(ANYONE, "matches/", "opponents/")),
    *under(
        "/api/v1/ratings/",
        read(ANYONE, "?game=mythrel", "matches/{played}/", "players/{owner_id}/"),
        GET("players/{owner_id}/history/?game=mythrel", ANYONE),
        GET("players/{owner_id}/head-to-head/?game=mythrel", ANYONE),
    ),
    *under(
        "/counters/",
        read(ANYONE, "", "wiring.svg", "myth_counter.zip", "{board}/", "{board}/log/"),
        under(
            "matches/{myth}/",
            GET("", ANYONE),
            on_panel("teams/0/pair/", {"kind": "bridge"}),
            POST("teams/0/pair-browser/", OWN_TEAM),
            on_panel("teams/0/totals/", ROUND),
            POST("{screen}/press/", OWN_TEAM, PRESS),
            on_panel("{screen}/set/", TOTALS),
            on_panel("{screen}/unpair/"),
        ),
        on_panel("matches/{wired}/teams/0/take-back/", {"round": 1}),
        POST("matches/{wired}/{browser}/line/", OWN_TEAM, {"line": "{line}"}),
        under(
            "matches/{bridged}/",
            on_panel("{board}/record-stands/", SHOWN),
            on_panel("{board}/counter-stands/", SHOWN),
            on_panel("readings/{question}/confirm/", ROUND),
            on_panel("readings/{question}/dismiss/"),
        ),
    ),
    *under(
        "/api/v1/",
        POST("counter/pair/", ANYONE, {"code": "{code}"}),
        # It takes a counter's token, and no person's.
        POST("counter/readings/", NOBODY, {"readings": [{"line": "{line}", "key": "a"}]}),
        read(ANYONE, "matches/{myth}/counters/", "counters/{board}/", "counters/{board}/readings/"),
        POST("matches/{myth}/counters/", OWN_TEAM, {"side": 0}),
        POST("matches/{myth}/sides/0/totals/", OWN_TEAM, ROUND),
        DELETE("matches/{wired}/sides/0/totals/?round=1", OWN_TEAM),
        POST("counters/{screen}/press/", OWN_TEAM, PRESS),
        POST("counters/{screen}/set/", OWN_TEAM, TOTALS),
        POST("counters/{board}/settle/", OWN_TEAM, {**SHOWN, "stands": "record"}),
        DELETE("counters/{board}/", OWN_TEAM),
        POST("readings/{question}/round/", OWN_TEAM, ROUND),
        DELETE("readings/{question}/round/", OWN_TEAM),
    ),
]
