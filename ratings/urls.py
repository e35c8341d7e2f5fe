from django.urls import path

from ratings import views

app_name = "ratings"
urlpatterns = [
    path("", views.index, name="index"),
    path("players/<int:player_id>/", views.player, name="player"),
    path("matches/<int:match_id>/", views.match_changes, name="match"),
    path("<game:game>/<slug:key>/", views.ladder, name="ladder"),
]
