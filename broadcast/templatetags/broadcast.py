from django import template

from accounts.actors import Actor
from broadcast.selectors.overlay import broadcast_of
from matches.models import Match, Result
from tournaments.models import Event, Pairing

register = template.Library()
register.filter(broadcast_of)


@register.filter
def featured_table(actor: Actor) -> Pairing | None:
    """Return the feature match that the actor is playing with real cards, if there is one."""
    if actor.player is None:
        return None
    running = Event.objects.filter(status=Event.Status.RUNNING, mode=Match.Mode.TABLE)
    tables = Pairing.objects.filter(round__event__in=running, featured=True)
    own = tables.filter(match__seats__player=actor.player).select_related("round")
    return own.exclude(match__result__status=Result.Status.CONFIRMED).first()
