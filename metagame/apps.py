from django.apps import AppConfig


class MetagameConfig(AppConfig):
    name = "metagame"

    def ready(self) -> None:
        from cards.hooks import cards_changed
        from decks.hooks import deck_panels
        from metagame.panels import deck_panel
        from metagame.services import card_changes, tallies
        from tournaments.hooks import finished_event_changed, unfinished_event_imported

        finished_event_changed.register(tallies.count_event)
        unfinished_event_imported.register(tallies.count_event)
        cards_changed.register(card_changes.follow_renames)
        deck_panels.register(deck_panel)
