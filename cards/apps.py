from django.apps import AppConfig
from django.urls import register_converter


class CardsConfig(AppConfig):
    name = "cards"

    def ready(self) -> None:
        from accounts import hooks
        from cards.exporting import FileKindConverter
        from cards.services import players, samples
        from hall.setup import database_ready

        register_converter(FileKindConverter, "card_file")
        database_ready.register(samples.install_samples)
        hooks.players_merged.register(players.merge_uploads)
        hooks.player_exported.register(players.export_uploads)
        hooks.player_erased.register(players.erase_uploads)
