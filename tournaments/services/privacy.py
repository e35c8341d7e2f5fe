"""Erases what only the staff knew of a player who has deleted their account."""

from django.db.models import Q

from accounts import audit
from accounts.actors import SYSTEM
from accounts.models import Player
from decks.services.players import DELETED_DECK
from tournaments.models import Entry, Event, Registration
from tournaments.services.changes import log_change
from tournaments.services.versions import NOBODY


def erase_private_details(player: Player, old_name: str) -> None:
    """Erase the player's fixed tables, and the names under which their decks were registered."""
    Entry.objects.filter(members__player=player).update(fixed_table=None)
    audit.redact(audit.entries_naming(player).filter(action="arrangement"), player)
    decks = Registration.objects.filter(Q(member__player=player) | Q(version__deck__owner=player))
    decks.update(name=DELETED_DECK)
    # The event's page, and all that is derived from its lists, follow its version.
    for event in Event.objects.filter(lists_open=True, pk__in=decks.values("member__event")):
        log_change(event, "deck", "A deleted account's decks are hidden.", by=SYSTEM, to=NOBODY)
