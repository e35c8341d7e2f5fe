from django.apps import AppConfig


class DecksConfig(AppConfig):
    name = "decks"

    def ready(self) -> None:
        from accounts import hooks
        from cards.hooks import card_changed
        from decks.services import players
        from decks.services.notices import notify_of_errata

        hooks.players_merged.register(players.merge_decks)
        hooks.player_exported.register(players.export_decks)
        hooks.player_erased.register(players.erase_decks)
        card_changed.register(notify_of_errata)
