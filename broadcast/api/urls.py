from django.urls import URLPattern, URLResolver, include, path

from broadcast.api import views

_event = [
    path("overlay/", views.OverlayView.as_view()),
    path("stream/", views.BroadcastView.as_view()),
    path("stream/links/", views.CasterLinksView.as_view()),
    path("stream/links/<int:link_id>/", views.CasterLinkView.as_view()),
    path("tables/<int:table_id>/feature/", views.FeatureView.as_view()),
    path("tables/<int:table_id>/counter/", views.TallyView.as_view()),
    path("tables/<int:table_id>/counter/games/", views.TallyGamesView.as_view()),
]
urlpatterns: list[URLPattern | URLResolver] = [
    path("events/<int:event_id>/", include(_event)),
    path("link/cast/<slug:secret>/", views.CastView.as_view()),
]
