from django.urls import path

from realms.views import again, calls, collection, invitations, learning, lobby, manage, rankings

app_name = "realms"
urlpatterns = [
    path("", lobby.lobby, name="index"),
    path("invitations/<str:secret>/", invitations.invitation_page, name="invitation"),
    path("matches/<int:pk>/leave/", lobby.leave, name="leave"),
    path("matches/<int:pk>/again/", again.again, name="again"),
    path("matches/<int:pk>/games/<int:number>/play-on/", again.play_on, name="play_on"),
    path("matches/<int:pk>/hint/", learning.hint, name="hint"),
    path("calls/", calls.calls, name="calls"),
    path("calls/<int:player_id>/", calls.calls, name="player_calls"),
    path("seasons/<int:pk>/", rankings.season, name="season"),
    path("collection/", collection.collection_page, name="collection"),
    path("collection/<int:pk>/open/", collection.open_booster, name="open_booster"),
    path("collection/<int:pk>/give/", collection.give, name="give"),
    path("ledger/", collection.ledger, name="ledger"),
    path("ledger/<int:pk>/", collection.entry, name="entry"),
    path("boosters/", collection.odds, name="odds"),
    path("shop/", collection.shop_page, name="shop"),
    path("manage/", manage.manage, name="manage"),
    path("manage/<game:game>/<slug:key>/", manage.save_realm_settings, name="realm_settings"),
    path("<game:game>/", lobby.lobby, name="lobby"),
    path("<game:game>/learn/", learning.learn, name="learn"),
    path("<game:game>/practice/", lobby.play_a_bot, name="practice"),
    path("<game:game>/waiting/", lobby.waiting, name="waiting"),
    path("<game:game>/waiting/stop/", lobby.stop_waiting, name="stop_waiting"),
    path("<game:game>/rankings/", rankings.rankings, name="rankings"),
    path("<game:game>/season/", rankings.this_season, name="this_season"),
    path("<game:game>/presets/", rankings.presets, name="presets"),
]
