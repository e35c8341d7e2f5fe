from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "tournaments"
    verbose_name = "Events"

    def ready(self) -> None:
        from accounts.actors import admits_pass
        from accounts.hooks import (
            current_opponents,
            last_events,
            lock_events_of,
            merge_begun,
            player_banned,
            player_erased,
            player_exported,
            player_renamed,
            reads_log_of,
        )
        from accounts.token_routes import event_of_match
        from cards.hooks import cards_changed_unseen
        from decks.hooks import cards_changed_for_events
        from hall.setup import database_ready
        from matches.hooks import (
            check_score,
            is_event_entrant,
            is_event_judge,
            is_event_staff,
            is_only_event_judge,
            is_only_event_staff,
            paused_since,
            results_changed,
        )
        from tournaments import access, pass_routes
        from tournaments.selectors import events, lists, rounds
        from tournaments.services import (
            card_changes,
            changes,
            conduct,
            infractions,
            merging,
            players,
            privacy,
            results,
        )

        database_ready.register(changes.store_missing_places)
        database_ready.register(infractions.add_first_infractions)
        admits_pass.register(pass_routes.admits_pass)
        event_of_match.register(events.event_of_match)
        is_event_staff.register(access.is_match_staff)
        is_event_judge.register(access.is_match_judge)
        is_only_event_judge.register(access.is_only_match_judge)
        paused_since.register(rounds.paused_since)
        is_only_event_staff.register(access.is_only_match_staff)
        is_event_entrant.register(access.is_match_entrant)
        current_opponents.register(lists.event_opponents)
        reads_log_of.register(access.reads_event_log_of)
        check_score.register(results.check_score)
        results_changed.register(changes.record_result_changes)
        cards_changed_for_events.register(card_changes.follow_card_changes)
        cards_changed_unseen.register(card_changes.judge_waiting_lists)
        last_events.register(events.last_events)
        lock_events_of.register(changes.lock_events_of)
        player_renamed.register(changes.refresh_events_of)
        merge_begun.register(merging.merge_entries)
        player_exported.register(players.export_entries)
        player_erased.register(players.drop_erased_player)
        player_erased.register(privacy.erase_private_details)
        player_banned.register(conduct.disqualify_banned_player)
