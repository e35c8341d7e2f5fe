from tests.security.people import ADMIN, ANYONE
from tests.security.table.rows import DELETE, GET, PATCH, POST, form, read, under

NEW = {"url": "http://127.0.0.1:9/hall", "label": "Bot"}
ROWS = [GET("/api/v1/changes/?page_size=500", ANYONE)]
ROWS += read(ANYONE, "/api-reference/", "/api-reference/changes_retrieve/")
ROWS += under(
    "/webhooks/",
    form("", ADMIN, NEW),
    GET("status/", ADMIN),
    [POST(f"{{webhook}}/{verb}/", ADMIN) for verb in ("test", "pause", "skip", "remove")],
    POST("{paused_webhook}/resume/", ADMIN),
)
ROWS += under(
    "/api/v1/webhooks/",
    read(ADMIN, "", "{webhook}/"),
    POST("", ADMIN, NEW | {"event": "{running}", "kinds": ["round.published"]}),
    PATCH("{webhook}/", ADMIN, {"paused": True}),
    DELETE("{webhook}/", ADMIN),
    POST("{webhook}/test/", ADMIN),
    POST("{webhook}/skip/", ADMIN),
)
