"""What events tell the apps above them."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from accounts.actors import Actor
from hall.hooks import Hook
from matches.models import Match
from tournaments.models import Event, Round


class SeatedTable(NamedTuple):
    event_id: int
    round: int
    number: int
    #: The ids of its entries, in turn order.
    entries: Sequence[int]


round_published: Hook[[Round], None] = Hook()
event_finished: Hook[[Event], None] = Hook()
entries_advanced: Hook[[Event], None] = Hook()
advance_undone: Hook[[Event], None] = Hook()

#: Called with the locked event when its staff have posted `event.announcement`, which is public.
announcement_made: Hook[[Event], None] = Hook()

#: Called once its places are stored, when an event finishes, changes while it is finished, or is
#: reopened. It is the transaction's last step, under the lock of the event's version. Listeners
#: rewrite what they derive from the event, or delete it if the event is no longer `finished`.
finished_event_changed: Hook[[Event], None] = Hook()

#: Called with (event, a series' name, by) as the last part of an import. Returns any warnings.
imported_into_series: Hook[[Event, str, Actor], list[str]] = Hook()

#: Called as the last step of an import that leaves its event under way.
unfinished_event_imported: Hook[[Event], None] = Hook()

event_created: Hook[[Event], None] = Hook()
settings_changed: Hook[[Event], None] = Hook()
event_reopened: Hook[[Event], None] = Hook()
#: Called just before it is deleted.
event_deleted: Hook[[Event], None] = Hook()
#: Called once an import has stored its entries, rounds and results, which call no hook here.
event_imported: Hook[[Event], None] = Hook()

#: These are called with an event's id, and the ids of entries.
entries_added: Hook[[int, Collection[int]], None] = Hook()
entries_removed: Hook[[int, Collection[int]], None] = Hook()
#: This one also gets their new `Entry.Status`.
entry_status_changed: Hook[[int, Collection[int], str], None] = Hook()

round_taken_back: Hook[[Round], None] = Hook()
#: Called with a published round, and the ids of the entries whose table or bye has changed.
tables_changed: Hook[[Round, Collection[int]], None] = Hook()
#: Called with a table and its locked match, which has a `score_change`.
table_score_changed: Hook[[SeatedTable, Match], None] = Hook()
