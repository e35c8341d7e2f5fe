from django.apps import AppConfig


class RealmsConfig(AppConfig):
    name = "realms"

    def ready(self) -> None:
        from accounts import hooks as accounts
        from cards.hooks import cards_changed
        from decks import hooks as decks
        from hall.background import oldest_pending
        from matches import hooks as matches
        from realms import coach, deck_builder, replay, table
        from realms.selectors.play import overdue_since
        from realms.services import clocks, lessons, outcomes, players, renames

        matches.game_changed.register(clocks.update_clock)
        matches.results_changed.register(clocks.update_clocks_for_results)
        matches.results_changed.register(outcomes.record_outcomes)
        matches.has_bot.register(table.has_bot)
        matches.time_left.register(table.time_left)
        matches.table_banners.register(table.table_banner)
        matches.table_banners.register(coach.coach_banner)
        matches.replay_offers.register(replay.play_on_offer)
        matches.check_move.register(lessons.keep_to_lesson)
        cards_changed.register(renames.rename_items)
        decks.card_notes.register(deck_builder.owned_notes)
        decks.deck_panels.register(deck_builder.missing_panel)
        accounts.player_banned.register(players.remove_from_games)
        accounts.players_merged.register(players.merge_collections)
        accounts.player_exported.register(players.export_online_data)
        accounts.player_erased.register(players.erase_collection)
        oldest_pending.register(overdue_since)
