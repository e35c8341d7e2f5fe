from django.apps import AppConfig


class DecksConfig(AppConfig):
    name = "decks"

    def ready(self) -> None:
        from accounts.hooks import players_merged
        from cards.hooks import card_changed
        from decks.services.decks import hand_over_decks
        from decks.services.notices import tell_of_errata

        players_merged.register(hand_over_decks)
        card_changed.register(tell_of_errata)
