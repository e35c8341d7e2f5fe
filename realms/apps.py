from django.apps import AppConfig


class RealmsConfig(AppConfig):
    name = "realms"

    def ready(self) -> None:
        from accounts import hooks as accounts
        from decks import hooks as decks
        from hall.background import oldest_pending
        from matches import hooks as matches
        from realms import builder, table
        from realms.selectors.play import oldest_overdue
        from realms.services import clocks, outcomes, people

        matches.game_changed.register(clocks.wind)
        matches.result_changed.register(clocks.follow_result)
        matches.result_changed.register(outcomes.record_outcome)
        matches.clock_due.register(table.clock_due)
        matches.table_banners.register(table.banner)
        decks.card_notes.register(builder.owned_notes)
        decks.deck_panels.register(builder.missing_panel)
        accounts.player_banned.register(people.turn_out)
        accounts.players_merged.register(people.hand_over)
        accounts.player_exported.register(people.export)
        accounts.player_erased.register(people.erase)
        oldest_pending.register(oldest_overdue)
