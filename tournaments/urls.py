from django.urls import path

from tournaments.api.transfer import EventExportView, EventImportView
from tournaments.views import public, transfer

app_name = "tournaments"
urlpatterns = [
    path("", public.index, name="index"),
    path("<int:event_id>/", public.event, name="event"),
    path("import/", transfer.import_results, name="import"),
    path("<int:event_id>/export.<slug:kind>", transfer.export, name="export"),
]
api_urlpatterns = [
    path("events/import/", EventImportView.as_view(), name="event-import"),
    path(
        "events/<int:event_id>/export.<slug:kind>", EventExportView.as_view(), name="event-export"
    ),
]
