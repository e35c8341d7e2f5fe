from django.urls import include, path

from series.views import public, repeating, setup

app_name = "series"

_series = [
    path("", public.table, name="table"),
    path("events/", public.events, name="events"),
    path("players/<int:player_id>/", public.player, name="player"),
    path("projector/", public.projector, name="projector"),
    path("table.csv", public.export, name="export"),
    path("final/", setup.final, name="final"),
    path("settings/", setup.settings, name="settings"),
    path("events/<int:event_id>/remove/", setup.remove_event, name="remove_event"),
    path("delete/", setup.delete, name="delete"),
]
urlpatterns = [
    path("series/", public.index, name="index"),
    path("series/new/", setup.new, name="new"),
    path("series/<int:series_id>/", include(_series)),
    path("events/<int:event_id>/again/", repeating.again, name="again"),
    path("events/<int:event_id>/regulars/", repeating.regulars, name="regulars"),
]
