from django.urls import path

from ratings.api import views

_PLAYER = "ratings/players/<int:player_id>/"
urlpatterns = [
    path("ratings/", views.LadderView.as_view(), name="ratings"),
    path(_PLAYER, views.PlayerRatingsView.as_view(), name="player-ratings"),
    path(f"{_PLAYER}history/", views.RatingHistoryView.as_view(), name="rating-history"),
    path(f"{_PLAYER}head-to-head/", views.HeadToHeadView.as_view(), name="head-to-head"),
    path("ratings/matches/<int:match_id>/", views.MatchRatingsView.as_view(), name="match-ratings"),
]
