from tests.security.people import ANYONE, HALL_JUDGES, HALL_ORGANISERS, STAFF, STEWARD
from tests.security.table.rows import DELETE, GET, PATCH, POST, PUT, form, read, under

EDITORS = HALL_JUDGES | HALL_ORGANISERS
INFRACTION = {"name": "Littering", "usual_penalty": "game_loss"}
OUTCOMES = {"{checked}-outcome": "passed", "{also_checked}-outcome": "failed"}
CHECKS = [
    {"entry": "{checked}", "outcome": "passed"},
    {"entry": "{also_checked}", "outcome": "failed", "note": "59 cards"},
]

ROWS = under(
    "/events/",
    GET("infractions/", ANYONE),
    POST("infractions/", EDITORS, INFRACTION),
    form("infractions/{infraction}/", EDITORS, INFRACTION),
    read(STAFF, "{coming}/penalties/", "{coming}/deck-lists/?by=table"),
    POST("{fresh}/deck-checks/random/", STAFF),
    under(
        "{running}/",
        form("judging/", STAFF, {"text": "Round 2 is at noon"}),
        POST("announcement/take-down/", STAFF),
        read(STAFF, "judging/table/?table=1", "deck-checks/", "tables/{table}/deck-check/"),
        POST("tables/{table}/claim/", STAFF),
        POST("tables/{claimed_table}/hand-back/", STEWARD, refusal=302),
        POST("tables/{table}/deck-check/begin/", STAFF),
        form("tables/{claimed_table}/deck-check/", STAFF, OUTCOMES),
        POST("tables/{claimed_table}/deck-check/call-off/", STAFF),
    ),
) + under(
    "/api/v1/",
    read(ANYONE, "infractions/", "infractions/{infraction}/"),
    POST("infractions/", EDITORS, INFRACTION),
    PATCH("infractions/{infraction}/", EDITORS, {"retired": True}),
    under(
        "events/{coming}/",
        read(STAFF, "penalties/", "deck-lists/?by=table", "entries/{entry}/conduct/"),
        POST(
            "entries/{entry}/penalties/", STAFF, {"kind": "warning", "infraction": "{infraction}"}
        ),
    ),
    POST("events/{fresh}/deck-checks/", STAFF),
    under(
        "events/{running}/",
        GET("announcement/", ANYONE),
        PUT("announcement/", STAFF, {"text": "Round 2 is at noon"}),
        DELETE("announcement/", STAFF),
        read(STAFF, "deck-checks/", "tables/{claimed_table}/deck-check/"),
        POST("tables/{table}/call/claim/", STAFF),
        DELETE("tables/{claimed_table}/call/claim/", STEWARD, refusal=409),
        POST("tables/{table}/deck-check/", STAFF),
        PUT("tables/{claimed_table}/deck-check/", STAFF, {"checks": CHECKS}),
        DELETE("tables/{claimed_table}/deck-check/", STAFF),
    ),
)
