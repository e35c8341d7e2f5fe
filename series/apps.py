from django.apps import AppConfig


class SeriesConfig(AppConfig):
    name = "series"

    def ready(self) -> None:
        from series.services.series import add_imported_event
        from tournaments.hooks import imported_into_series

        imported_into_series.register(add_imported_event)
