from django.apps import AppConfig


class DecksConfig(AppConfig):
    name = "decks"

    def ready(self) -> None:
        from accounts import hooks
        from cards.hooks import card_changed
        from decks.services import owners
        from decks.services.notices import tell_of_errata

        hooks.players_merged.register(owners.hand_over_decks)
        hooks.player_exported.register(owners.export_decks)
        hooks.player_erased.register(owners.erase_decks)
        card_changed.register(tell_of_errata)
