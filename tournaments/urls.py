from django.urls import URLPattern, path

from tournaments.views import public

app_name = "tournaments"
urlpatterns = [
    path("", public.index, name="index"),
    path("<int:event_id>/", public.event, name="event"),
]
api_urlpatterns: list[URLPattern] = []
