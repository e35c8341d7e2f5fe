from django.apps import AppConfig


class RatingsConfig(AppConfig):
    name = "ratings"

    def ready(self) -> None:
        from accounts.hooks import player_exported, players_merged
        from hall.background import oldest_pending
        from matches.hooks import results_changed
        from ratings import selectors
        from ratings.services import pending

        results_changed.register(pending.add_pending_matches)
        players_merged.register(pending.add_pending_merge)
        player_exported.register(selectors.export_ratings)
        oldest_pending.register(selectors.pending_since)
