"""The API for an event's stream."""

from typing import Any

from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.actors import get_actor
from accounts.addresses import public_url
from broadcast.access import refuse_entrant, require_table_or_staff
from broadcast.api import serializers
from broadcast.models import Broadcast, Tally
from broadcast.selectors.casting import cast_version, delayed_game
from broadcast.selectors.links import get_link, links_of
from broadcast.selectors.overlay import broadcast_of, overlay_of, overlay_version
from broadcast.selectors.totals import get_played_table, tally_of
from broadcast.services import counting, features, links
from broadcast.views.casting import SECRET_HEADERS
from hall.api.base import Input, endpoint
from matches.selectors import get_match
from tournaments.access import require_staff
from tournaments.api.serializers.responses import EventTableSerializer
from tournaments.models import Pairing
from tournaments.selectors.lookups import get_event, get_pairing


class OverlayView(APIView):
    @endpoint(serializers.StreamVersionSerializer, returns=serializers.OverlaySerializer)
    def get(self, request: Request, data: Input, event_id: int) -> Response | dict[str, Any]:
        """Get all that the overlay shows. `feature` is null while there is no feature match."""
        version, event = overlay_version(event_id), get_event(event_id)
        if data.get("v") == version:
            return Response(status=204)
        return {"version": version, "name": event.name, "feature": overlay_of(event)}


class BroadcastView(APIView):
    @endpoint(returns=serializers.BroadcastSerializer)
    def get(self, request: Request, event_id: int) -> Broadcast:
        """Get the stream's settings. For the staff."""
        event = get_event(event_id)
        require_staff(get_actor(request), event, "see its stream's settings")
        return broadcast_of(event) or Broadcast(event=event)

    @endpoint(serializers.BroadcastSerializer, returns=serializers.BroadcastSerializer)
    def patch(self, request: Request, data: Input, event_id: int) -> Broadcast:
        """Set the table that feature matches move to, or swap the overlay's left and right."""
        return features.set_up_stream(get_event(event_id).pk, **data, by=get_actor(request))


class FeatureView(APIView):
    @endpoint(serializers.FeatureRequestSerializer, returns=EventTableSerializer)
    def post(self, request: Request, data: Input, event_id: int, table_id: int) -> Pairing:
        """Make this its round's feature match. Whoever has the camera's table swaps with it."""
        features.feature_table(get_pairing(event_id, table_id).pk, **data, by=get_actor(request))
        return get_pairing(event_id, table_id)

    @endpoint()
    def delete(self, request: Request, event_id: int, table_id: int) -> None:
        """Take the table off the stream. It keeps its number."""
        features.unfeature_table(get_pairing(event_id, table_id).pk, by=get_actor(request))


class TallyView(APIView):
    @endpoint(returns=serializers.TallySerializer)
    def get(self, request: Request, event_id: int, table_id: int) -> Tally:
        """Get the table's plain counter. For its players and the staff."""
        pairing = get_played_table(event_id, table_id)
        match = get_match(pairing.require_match_id())
        require_table_or_staff(get_actor(request), pairing.round.event, match)
        return tally_of(match)

    @endpoint(serializers.TallyTapSerializer, returns=serializers.TallySerializer)
    def post(self, request: Request, data: Input, event_id: int, table_id: int) -> Tally:
        """Add to a total of a featured table. A negative `change` takes some off."""
        return counting.count(get_played_table(event_id, table_id), **data, by=get_actor(request))


class TallyGamesView(APIView):
    @endpoint(serializers.TallyWinnerSerializer, returns=serializers.TallySerializer)
    def post(self, request: Request, data: Input, event_id: int, table_id: int) -> Tally:
        """End the counter's game, and set its totals back. This reports no result."""
        pairing = get_played_table(event_id, table_id)
        return counting.end_game(pairing, **data, by=get_actor(request))

    @endpoint(serializers.TallyGameSerializer, returns=serializers.TallySerializer)
    def delete(self, request: Request, data: Input, event_id: int, table_id: int) -> Tally:
        """Go back to the game before."""
        pairing = get_played_table(event_id, table_id)
        return counting.reopen_game(pairing, **data, by=get_actor(request))


class CasterLinksView(APIView):
    @endpoint(returns=serializers.CasterLinksSerializer)
    def get(self, request: Request, event_id: int) -> dict[str, Any]:
        """List the casters' links that work, without their addresses. For the staff."""
        event = get_event(event_id)
        require_staff(get_actor(request), event, "see the casters' links")
        return {"links": links_of(event)}

    @endpoint(
        serializers.CasterLinkRequestSerializer,
        returns=serializers.NewCasterLinkSerializer,
        status=201,
    )
    def post(self, request: Request, data: Input, event_id: int) -> dict[str, Any]:
        """Make a link that shows a dealt match's hands, late. For judges who do not play."""
        link, path = links.make_link(get_event(event_id).pk, **data, by=get_actor(request))
        return {"link": link, "url": public_url(request, path)}


class CasterLinkView(APIView):
    @endpoint()
    def delete(self, request: Request, event_id: int, link_id: int) -> None:
        """End a link at once."""
        links.end_link(get_event(event_id).pk, link_id, by=get_actor(request))


class CastView(APIView):
    @endpoint(serializers.StreamVersionSerializer, returns=serializers.CastSerializer)
    def get(self, request: Request, data: Input, secret: str) -> Response | dict[str, Any]:
        """Get what a casters' link shows: the game with its hands, as it stood the delay ago."""
        link, version = get_link(secret), cast_version(secret)
        refuse_entrant(get_actor(request), link.event)
        self.headers |= SECRET_HEADERS | {"Cache-Control": "no-store"}
        if data.get("v") == version:
            return Response(status=204)
        shown = delayed_game(link)
        return {"version": version, "delay_minutes": link.delay_minutes, "shown": shown}
