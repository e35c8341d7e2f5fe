from django.urls import path

from stories.api import views

_PLAYER = "players/<int:player_id>/"
urlpatterns = [
    path(f"{_PLAYER}matches/", views.PlayerMatchesView.as_view(), name="player-matches"),
    path(f"{_PLAYER}opponents/", views.OpponentsView.as_view(), name="player-opponents"),
]
