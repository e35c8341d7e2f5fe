from django.apps import AppConfig


class SeriesConfig(AppConfig):
    name = "series"

    def ready(self) -> None:
        from series.services.finishes import store_finishes
        from series.services.series import add_imported_event
        from tournaments.hooks import finished_event_changed, imported_into_series

        finished_event_changed.register(store_finishes)
        imported_into_series.register(add_imported_event)
