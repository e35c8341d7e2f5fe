"""The routes on which a pass acts. On every other, its holder is a visitor who is not signed in."""

from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.models import SecretLink
from hall.prepared import prepared
from tournaments.models import Event, Member

_EVENT_ROUTES = """
    event pairings round standings bracket tiebreakers join me entry check_in drop admit
    decks choose_deck withdraw_deck report confirm dispute call answer
"""
_MATCH_ROUTES = """
    match report confirm dispute sideboard table position sit start_game move why answer picker
    replay frame download
"""
_COUNTER_ROUTES = """
    panel pair pair_browser type_totals take_back unpair press line set record_stands
    counter_stands confirm dismiss
"""


@prepared
def _in_event(event_id: int, player_id: int, named: int) -> QuerySet[Member, int]:
    return _playing(event_id, player_id).filter(event=named)


@prepared
def _in_match(event_id: int, player_id: int, named: int) -> QuerySet[Member, int]:
    return _playing(event_id, player_id).filter(entry__places__pairing__match=named)


def _playing(event_id: int, player_id: int) -> QuerySet[Member, int]:
    members = Member.objects.filter(event=event_id, player=player_id)
    return members.exclude(event__status=Event.Status.FINISHED).values_list("pk", flat=True)


#: For each app: its routes, the number in their address, and how that number leads to a member.
_ROUTES = {
    "tournaments": (_EVENT_ROUTES.split(), "event_id", _in_event),
    "matches": (_MATCH_ROUTES.split(), "pk", _in_match),
    "firmware_bridge": (_COUNTER_ROUTES.split(), "match_id", _in_match),
    "broadcast": (["counter", "tap", "end_game", "reopen_game"], "event_id", _in_event),
}


def admits_pass(link: SecretLink, request: HttpRequest) -> bool:
    """Return whether the request is about the pass's own event, or one of its matches there."""
    route = request.resolver_match
    if route is None or route.namespace not in _ROUTES:
        return False
    names, argument, members = _ROUTES[route.namespace]
    if route.url_name not in names:
        return False
    return bool(members(link.event_id or 0, link.owner.pk, route.kwargs[argument]))
