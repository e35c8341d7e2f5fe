"""What events tell the apps above them."""

from accounts.actors import Actor
from hall.hooks import Hook
from tournaments.models import Event, Round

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
