"""Who may count for the stream, and who may show hands to casters."""

from django.core.exceptions import PermissionDenied

from accounts.actors import Actor
from matches.access import get_seat
from matches.models import Match
from tournaments.access import duty_of, reads_hidden_lists, require_staff
from tournaments.models import Event


def require_table_or_staff(actor: Actor, event: Event, match: Match) -> None:
    if not get_seat(actor, match) and duty_of(actor, event) is None:
        raise PermissionDenied("Only this table's players and the staff may use its counter.")


def require_hands_reader(actor: Actor, event: Event) -> None:
    require_staff(actor, event, "give casters a link")
    if not reads_hidden_lists(actor, event):
        raise PermissionDenied(
            "A casters' link shows hidden cards, so only a judge or an organiser who does not "
            "play in this event may make one."
        )


def refuse_entrant(actor: Actor, event: Event) -> None:
    if actor.player and event.members.filter(player=actor.player).exists():
        raise PermissionDenied("You play in this event, so you may not open its casters' link.")
