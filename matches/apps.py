from django.apps import AppConfig


class MatchesConfig(AppConfig):
    name = "matches"

    def ready(self) -> None:
        from accounts.hooks import players_merged
        from matches.services.merging import hand_over_matches

        players_merged.register(hand_over_matches)
