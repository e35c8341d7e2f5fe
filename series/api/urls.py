from django.urls import include, path

from series.api import views

_series = [
    path("", views.SeriesView.as_view()),
    path("standings/", views.SeriesStandingsView.as_view()),
    path("players/<int:player_id>/", views.SeriesScoresView.as_view()),
    path("table.csv", views.SeriesExportView.as_view()),
    path("events/", views.SeriesEventsView.as_view()),
    path("events/<int:event_id>/", views.SeriesEventView.as_view()),
    path("final/", views.SeriesFinalView.as_view()),
]
urlpatterns = [
    path("series/", views.SeriesListView.as_view()),
    path("series/<int:series_id>/", include(_series)),
    path("events/<int:event_id>/again/", views.RunAgainView.as_view()),
    path("events/<int:event_id>/regulars/", views.RegularsView.as_view()),
]
