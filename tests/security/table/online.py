from tests.security.people import ADMIN, ANYONE, API_PLAYERS, OWNER, PLAYERS, STRANGER
from tests.security.table.rows import DELETE, GET, PATCH, POST, form, read, under

GAME = {"game": "mythrel"}
GIFT = {"to": "{twin_name}", "count": 1, "key": "gift"}
GRANT = {"set": "{set}", "count": 1, "key": "grant"}
TERMS = {"demands_owned": True, "least_level": 1}

ROWS = under(
    "/online/",
    read(ANYONE, "", "seasons/{season}/", "boosters/", "shop/", "invitations/{invitation}/"),
    read(ANYONE, "calls/", "calls/1/"),
    POST("", PLAYERS, {"invite": "1"}),
    POST("invitations/{invitation}/", PLAYERS | STRANGER, {"name": "Zed"}),
    GET("matches/{practice}/hint/", OWNER),
    POST("matches/{practice}/leave/", OWNER),
    POST("matches/{played_online}/again/", OWNER),
    POST("matches/{played}/games/1/play-on/", PLAYERS | STRANGER, {"move": 1, "seat": 0}),
    read(PLAYERS, "collection/", "ledger/"),
    GET("ledger/{ledger_entry}/", OWNER),
    POST("collection/{booster}/open/", PLAYERS),
    form("collection/{item}/give/", PLAYERS, GIFT),
    POST("shop/", PLAYERS, {"buy": "ember-back"}),
    form("manage/", ADMIN, {**GRANT, "players": "{owner_name}"}),
    POST("manage/mythrel/league/", ADMIN, TERMS),
    under(
        "mythrel/",
        read(ANYONE, "", "rankings/", "season/", "presets/"),
        POST("", PLAYERS, {"realm": "tranquil"}),
        GET("waiting/", PLAYERS),
        POST("waiting/stop/", PLAYERS, changes=False),
    ),
    POST("mon/learn/", PLAYERS | STRANGER),
    POST("mon/practice/", PLAYERS | STRANGER),
) + under(
    "/api/v1/online/",
    read(ANYONE, "realms/?game=mythrel", "presets/?game=mythrel", "rankings/?game=mythrel"),
    read(ANYONE, "seasons/", "seasons/{season}/table/", "boosters/", "cosmetics/"),
    PATCH("realms/mythrel/league/", ADMIN, TERMS),
    form("queue/", API_PLAYERS, {**GAME, "realm": "tranquil"}),
    DELETE("queue/", API_PLAYERS, changes=False),
    POST("invitations/", API_PLAYERS, {**GAME, "seats": 2, "options": {}}),
    GET("invitations/{invitation}/", ANYONE),
    POST("invitations/{invitation}/accept/", API_PLAYERS),
    POST("practice/", API_PLAYERS, {"game": "mon", "bot": "random"}),
    POST("lessons/", API_PLAYERS, {"game": "mon"}),
    GET("matches/{practice}/hint/", OWNER),
    POST("matches/{practice}/leave/", OWNER),
    POST("matches/{played_online}/again/", OWNER),
    POST("matches/{played}/games/1/play-on/", API_PLAYERS, {"move": 1, "seat": 0}),
    read(API_PLAYERS, "collection/", "ledger/", "locker/"),
    POST("collection/{booster}/open/", API_PLAYERS, {"key": "open"}),
    POST("collection/{item}/give/", API_PLAYERS, GIFT),
    POST("boosters/grants/", ADMIN, {**GRANT, "players": ["{owner_name}"]}),
    POST("cosmetics/ember-back/buy/", API_PLAYERS),
    PATCH("locker/", API_PLAYERS, {"back": ""}, changes=False),
)
