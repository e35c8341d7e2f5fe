from django.urls import path
from rest_framework.routers import SimpleRouter

from tournaments.api import entries, events, rounds, tables, transfer

_EVENT = "events/<int:event_id>"
_ENTRY = f"{_EVENT}/entries/<int:entry_id>"

_router = SimpleRouter(use_regex_path=False)
_router.register("events", events.Events, "event")
_router.register(f"{_EVENT}/staff", events.Staff, "event-staff")
_router.register(f"{_EVENT}/entries", entries.Entries, "event-entry")
_router.register(f"{_ENTRY}/decks", entries.Registrations, "event-deck")
_router.register(f"{_ENTRY}/penalties", entries.Penalties, "event-penalty")
_router.register(f"{_EVENT}/rounds", rounds.Rounds, "event-round")
_router.register(f"{_EVENT}/tables", tables.Tables, "event-table")

urlpatterns = [
    path("events/import/", transfer.EventImportView.as_view(), name="event-import"),
    path(f"{_EVENT}/export.<slug:kind>", transfer.EventExportView.as_view(), name="event-export"),
    *_router.urls,
]
