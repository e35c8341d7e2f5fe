from django.apps import AppConfig


class CardsConfig(AppConfig):
    name = "cards"

    def ready(self) -> None:
        from accounts import hooks
        from cards.services import samples, uploaders
        from hall.setup import database_ready

        database_ready.register(samples.install_samples)
        hooks.players_merged.register(uploaders.hand_over_uploads)
        hooks.player_exported.register(uploaders.export_uploads)
        hooks.player_erased.register(uploaders.erase_uploads)
