from django.urls import path

from lab import views

app_name = "lab"
urlpatterns = [
    path("", views.index, name="index"),
    path("decks/<slug:ref>/", views.new_deck_run, name="deck"),
    path("sets/<int:set_id>/", views.new_set_run, name="set"),
    path("runs/<int:run_id>/", views.run, name="run"),
    path("runs/<int:run_id>/progress/", views.progress, name="progress"),
    path("runs/<int:run_id>/cancel/", views.cancel, name="cancel"),
    path("runs/<int:run_id>/delete/", views.delete, name="delete"),
]
