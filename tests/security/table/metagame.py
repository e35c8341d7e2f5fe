from tests.security.people import ADMIN, ANYONE, API_PLAYERS, EDITORS, OWNER, PLAYERS
from tests.security.table.rows import GET, PATCH, POST, form, read, under

TABS = ("", "matchups/", "cards/", "lists/")
MOVE = {"variants": ["{variant}"], "to": "Elsewhere"}

ROWS = [
    *under(
        "/metagame/",
        read(ANYONE, "", *(f"mythrel/{tab}" for tab in TABS)),
        read(ANYONE, "archetypes/{archetype}/", "lists/{open_list}/"),
        POST("lists/{open_list}/copy/", PLAYERS),
        form("archetypes/{archetype}/edit/", EDITORS, {"form": "name", "name": "Burn"}),
        POST("archetypes/{archetype}/edit/", EDITORS, {"form": "merge", "into": "{labelled}"}),
        POST("archetypes/{archetype}/edit/", EDITORS, {"form": "move", **MOVE}),
    ),
    *under(
        "/api/v1/metagame/",
        read(ANYONE, *(f"{tab}?game=mythrel" for tab in (*TABS, "trends/")), "lists/{open_list}/"),
        POST("lists/{open_list}/copy/", API_PLAYERS),
        under(
            "archetypes/{archetype}/",
            read(ANYONE, "", "variants/"),
            PATCH("", EDITORS, {"name": "Burn"}),
            POST("merge/", EDITORS, {"into": "{labelled}"}),
            POST("move/", EDITORS, MOVE),
        ),
    ),
    GET("/api/v1/decks/{public}/record/", ANYONE),
    GET("/api/v1/decks/{private}/record/", OWNER | ADMIN),
]
