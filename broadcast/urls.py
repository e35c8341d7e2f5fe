from django.urls import URLPattern, URLResolver, include, path

from broadcast.views import casting, counter, overlay, studio

app_name = "broadcast"

_table = [
    path("feature/", studio.feature, name="feature"),
    path("unfeature/", studio.unfeature, name="unfeature"),
    path("counter/", counter.page, name="counter"),
    path("counter/tap/", counter.tap, name="tap"),
    path("counter/end-game/", counter.end_game, name="end_game"),
    path("counter/reopen-game/", counter.reopen_game, name="reopen_game"),
]
_event: list[URLPattern | URLResolver] = [
    path("overlay/", overlay.page, name="overlay"),
    path("stream/", studio.page, name="stream"),
    path("stream/mirror/", studio.mirror, name="mirror"),
    path("stream/links/<int:link_id>/end/", studio.end_link, name="end_link"),
    path("tables/<int:pairing_id>/", include(_table)),
]
urlpatterns = [
    path("events/<int:event_id>/", include(_event)),
    # The log blanks whatever follows "/link/KIND/".
    path("link/cast/<slug:secret>/", casting.page, name="cast"),
]
