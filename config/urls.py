from django.contrib import admin
from django.urls import URLPattern, URLResolver, include, path
from django.views.generic import RedirectView

from hall.api.schema import SchemaView
from hall.views import api_reference, errors, health, manual
from hall.views.art import art
from hall.views.home import home

api: list[URLPattern | URLResolver] = [
    path("schema/", SchemaView.as_view(), name="schema"),
    path("", include("accounts.api.urls")),
    path("", include("cards.api.urls")),
    path("", include("shop.api.urls")),
    path("", include("decks.api.urls")),
    path("", include("lab.api.urls")),
    path("", include("matches.api.urls")),
    path("", include("metagame.api.urls")),
    path("", include("ratings.api.urls")),
    path("", include("firmware_bridge.api.urls")),
    path("", include("tournaments.api.urls")),
    path("", include("series.api.urls")),
    path("", include("broadcast.api.urls")),
    path("", include("realms.api.urls")),
    path("", include("stories.api.urls")),
    path("", include("feed.api.urls")),
]

urlpatterns = [
    path("", home, name="home"),
    path("healthz", health.healthz, name="healthz"),
    path("healthz/", health.healthz),
    path("art/<slug:code>.svg", art, name="art"),
    path("manual/", manual.manual_index, name="manual"),
    path("manual/<slug:name>/", manual.manual_page, name="manual-page"),
    path("api-reference/", api_reference.index, name="api-reference"),
    path("api-reference/<str:name>/", api_reference.operation, name="api-operation"),
    path("games/<game:game>/", manual.game_rules, name="game"),
    path("games/<game:game>/<slug:tool>/", manual.game_tool, name="game-tool"),
    path("", include("accounts.urls")),
    path("cards/", include("cards.urls")),
    path("link/playtest/<slug:secret>/", include("cards.playtest_urls")),
    path("shop/", include("shop.urls")),
    path("decks/", include("decks.urls")),
    path("lab/", include("lab.urls")),
    path("matches/", include("matches.urls")),
    path("metagame/", include("metagame.urls")),
    path("ratings/", include("ratings.urls")),
    path("players/", include("stories.urls")),
    path("counters/", include("firmware_bridge.urls")),
    path("events/", include("tournaments.urls")),
    path("", include("series.urls")),
    path("", include("broadcast.urls")),
    path("online/", include("realms.urls")),
    path("backups/", include("backups.urls")),
    path("webhooks/", include("feed.urls")),
    path("phones/", include("server.urls")),
    path("api/v1/", include((api, "api"))),
    path("admin/password_change/", RedirectView.as_view(pattern_name="accounts:password")),
    path("admin/", admin.site.urls),
]

handler400 = errors.bad_request
handler403 = handler404 = handler500 = errors.error_page
