from django.apps import AppConfig


class LabConfig(AppConfig):
    name = "lab"

    def ready(self) -> None:
        from accounts import hooks
        from decks.hooks import deck_panels
        from lab.panels import deck_panel
        from lab.services import players

        hooks.players_merged.register(players.merge_runs)
        hooks.player_banned.register(players.stop_runs)
        hooks.player_exported.register(players.export_runs)
        hooks.player_erased.register(players.erase_runs)
        deck_panels.register(deck_panel)
