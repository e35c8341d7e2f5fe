from django.urls import path

from stories import views

app_name = "stories"
urlpatterns = [
    path("<int:player_id>/matches/", views.matches, name="matches"),
    path("<int:player_id>/opponents/", views.opponents, name="opponents"),
]
