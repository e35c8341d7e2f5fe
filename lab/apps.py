from django.apps import AppConfig


class LabConfig(AppConfig):
    name = "lab"

    def ready(self) -> None:
        from accounts import hooks
        from decks.hooks import deck_panels
        from lab.panels import deck_panel
        from lab.services import owners

        hooks.players_merged.register(owners.hand_over_runs)
        hooks.player_banned.register(owners.stop_runs)
        hooks.player_exported.register(owners.export_runs)
        hooks.player_erased.register(owners.erase_runs)
        deck_panels.register(deck_panel)
