from django.apps import AppConfig


class SeriesConfig(AppConfig):
    name = "series"

    def ready(self) -> None:
        from accounts.hooks import players_merged
        from series.services.finishes import follow_merge, store_finishes
        from series.services.series import add_imported_event
        from tournaments.hooks import finished_event_changed, imported_into_series

        finished_event_changed.register(store_finishes)
        players_merged.register(follow_merge)
        imported_into_series.register(add_imported_event)
