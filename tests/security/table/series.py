from tests.security.people import ANYONE, HALL_ORGANISERS, ORGANISERS
from tests.security.table.rows import DELETE, GET, PATCH, POST, form, read, under

SETTINGS = {
    "name": "Spring League",
    "scoring": "place",
    "place_points": "3, 2, 1",
    "attendance_points": 1,
    "best": 3,
    "tiebreakers": "wins",
}
WHEN = {"name": "Next week", "starts_at": "2030-01-01T19:00"}

ROWS = [
    *read(ANYONE, "/events/players/{owner_id}/", "/api/v1/players/{owner_id}/places/?titles=true"),
    *under(
        "/series/",
        GET("", ANYONE),
        form("new/", HALL_ORGANISERS, SETTINGS),
        under(
            "{series}/",
            read(ANYONE, "", "events/", "players/{owner_id}/", "projector/", "table.csv"),
            form("settings/", ORGANISERS, SETTINGS),
            POST("settings/", ORGANISERS, {"form": "event", "event": "{coming}"}),
            form("final/", ORGANISERS, {**WHEN, "structure": "single", "finalists": "{finalists}"}),
            POST("events/{finished}/remove/", ORGANISERS),
            POST("delete/", ORGANISERS),
        ),
    ),
    *under(
        "/events/",
        form("{finished}/again/", ORGANISERS, {**WHEN, "weeks": 2, "regulars": "{owner_id}"}),
        form("{empty}/regulars/", ORGANISERS, {"regulars": "{owner_id}"}),
    ),
    *under(
        "/api/v1/series/",
        GET("?event={finished}", ANYONE),
        POST("", HALL_ORGANISERS, {**SETTINGS, "place_points": [3, 2, 1]}),
        under(
            "{series}/",
            read(ANYONE, "", "standings/?best=2", "players/{owner_id}/", "table.csv", "events/"),
            PATCH("", ORGANISERS, {"best": 3}),
            DELETE("", ORGANISERS),
            POST("events/", ORGANISERS, {"event": "{coming}", "final": True}),
            DELETE("events/{finished}/", ORGANISERS),
            POST("final/", ORGANISERS, {"top": 2, "structure": "double"}),
        ),
    ),
    *under(
        "/api/v1/events/",
        POST("{finished}/again/", ORGANISERS, {"weeks": 2, "regulars": [["{owner_id}"]]}),
        GET("{empty}/regulars/", ORGANISERS),
        POST("{empty}/regulars/", ORGANISERS, {"regulars": [["{owner_id}"]]}),
    ),
]
