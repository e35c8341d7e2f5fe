from functools import partial

from django.apps import AppConfig


class FeedConfig(AppConfig):
    name = "feed"

    def ready(self) -> None:
        from feed.models import Change
        from feed.services import changes
        from tournaments import hooks

        kinds = Change.Kind
        for of_event, kind in [
            (hooks.event_created, kinds.EVENT_CREATED),
            (hooks.settings_changed, kinds.EVENT_CHANGED),
            (hooks.event_imported, kinds.EVENT_IMPORTED),
            (hooks.event_finished, kinds.EVENT_FINISHED),
            (hooks.event_reopened, kinds.EVENT_REOPENED),
            (hooks.event_deleted, kinds.EVENT_DELETED),
            (hooks.entries_advanced, kinds.ADVANCE_MADE),
            (hooks.advance_undone, kinds.ADVANCE_UNDONE),
            (hooks.announcement_made, kinds.ANNOUNCEMENT_MADE),
        ]:
            of_event.register(partial(changes.record_event, kind))
        hooks.entries_added.register(partial(changes.record_entries, kinds.ENTRY_ADDED))
        hooks.entries_removed.register(partial(changes.record_entries, kinds.ENTRY_REMOVED))
        hooks.entry_status_changed.register(changes.record_status)
        hooks.round_published.register(partial(changes.record_round, kinds.ROUND_PUBLISHED))
        hooks.round_taken_back.register(partial(changes.record_round, kinds.ROUND_TAKEN_BACK))
        hooks.tables_changed.register(partial(changes.record_round, kinds.ROUND_CHANGED))
        hooks.table_score_changed.register(changes.record_result)
