from tests.security.people import ANYONE, SEATED, STAFF
from tests.security.table.rows import DELETE, GET, PATCH, POST, form, read, under

AT_TABLE = SEATED | STAFF
TAP = {"place": 0, "change": -3, "game": 2}

ROWS = [
    *read(ANYONE - SEATED, "/link/cast/{cast}/", "/api/v1/link/cast/{cast}/"),
    *under(
        "/events/",
        GET("{fresh}/overlay/", ANYONE),
        form("{fresh}/stream/", STAFF, {"form": "camera", "camera_table": 9}),
        form("{streamed}/stream/", STAFF, {"form": "link", "delay_minutes": 5}),
        POST("{fresh}/stream/mirror/", STAFF, {"mirrored": "1"}),
        POST("{streamed}/stream/links/{caster_link}/end/", STAFF),
        POST("{paired}/tables/{preview_table}/feature/", STAFF),
        under(
            "{fresh}/tables/{fresh_table}/",
            POST("unfeature/", STAFF),
            GET("counter/", AT_TABLE),
            POST("counter/tap/", AT_TABLE, TAP),
            POST("counter/end-game/", AT_TABLE, {"winner": 1}),
            POST("counter/reopen-game/", AT_TABLE, {"game": 2}),
        ),
    ),
    *under(
        "/api/v1/events/",
        GET("{fresh}/overlay/", ANYONE),
        GET("{fresh}/stream/", STAFF),
        PATCH("{fresh}/stream/", STAFF, {"camera_table": 9, "mirrored": True}),
        GET("{streamed}/stream/links/", STAFF),
        POST("{streamed}/stream/links/", STAFF, {"delay_minutes": 5}),
        DELETE("{streamed}/stream/links/{caster_link}/", STAFF),
        POST("{paired}/tables/{preview_table}/feature/", STAFF, {"move": True}),
        under(
            "{fresh}/tables/{fresh_table}/",
            DELETE("feature/", STAFF),
            GET("counter/", AT_TABLE),
            POST("counter/", AT_TABLE, TAP),
            POST("counter/games/", AT_TABLE, {"winner": 1}),
            DELETE("counter/games/", AT_TABLE),
        ),
    ),
]
