from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "tournaments"
    verbose_name = "Events"

    def ready(self) -> None:
        from accounts.hooks import player_banned, player_erased, player_exported, players_merged
        from matches.hooks import officiates, result_changed
        from tournaments import access
        from tournaments.services import changes, conduct, people

        officiates.register(access.officiates)
        result_changed.register(changes.note_result)
        players_merged.register(people.hand_over_entries)
        player_exported.register(people.export_entries)
        player_erased.register(people.withdraw_erased)
        player_banned.register(conduct.remove_banned)
