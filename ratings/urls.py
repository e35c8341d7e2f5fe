from django.urls import path

from ratings import api, views

app_name = "ratings"
urlpatterns = [
    path("", views.index, name="index"),
    path("players/<int:player_id>/", views.player, name="player"),
    path("matches/<int:match_id>/", views.match_changes, name="match"),
    path("<game:game>/<slug:key>/", views.ladder, name="ladder"),
]

_PLAYER = "ratings/players/<int:player_id>/"
api_urlpatterns = [
    path("ratings/", api.LadderView.as_view(), name="ratings"),
    path(_PLAYER, api.PlayerRatingsView.as_view(), name="player-ratings"),
    path(f"{_PLAYER}history/", api.HistoryView.as_view(), name="rating-history"),
    path(f"{_PLAYER}head-to-head/", api.HeadToHeadView.as_view(), name="head-to-head"),
    path("ratings/matches/<int:match_id>/", api.MatchChangesView.as_view(), name="match-ratings"),
]
