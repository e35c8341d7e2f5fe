from django.apps import AppConfig


class RatingsConfig(AppConfig):
    name = "ratings"

    def ready(self) -> None:
        from accounts.hooks import player_exported, players_merged
        from hall.background import oldest_pending
        from matches.hooks import result_changed
        from ratings import selectors
        from ratings.services import owing

        result_changed.register(owing.owe_match)
        players_merged.register(owing.owe_merge)
        player_exported.register(selectors.exported)
        oldest_pending.register(selectors.oldest_owed)
