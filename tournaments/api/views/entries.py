"""The API for an event's entries, and their decks and penalties."""

from collections.abc import Callable, Sequence
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import prefetch_related_objects
from drf_spectacular.utils import extend_schema
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.actors import SPECTATOR, Actor, get_actor
from accounts.addresses import public_url
from accounts.limits import limit_large_request
from accounts.models import Player
from accounts.selectors import players_called
from accounts.services.players import answers_for_new
from decks.access import get_visible_deck
from decks.models import DeckVersion
from files.names import normalize_name
from hall.api.base import Input, endpoint, read_input
from tournaments.api.serializers import requests
from tournaments.api.serializers.responses import (
    EditableEntrySerializer,
    EnteredNamesSerializer,
    EventEntrySerializer,
    KnownNamesSerializer,
    PassesSerializer,
    RegisteredDeckSerializer,
)
from tournaments.models import Entry, Registration
from tournaments.selectors.events import entries_named, entries_of, last_events
from tournaments.selectors.lists import read_lists, require_list_access
from tournaments.selectors.lookups import get_entry, get_event
from tournaments.services import arrangements, decks, entries, passes, pasting


@extend_schema(methods=["GET"], parameters=[requests.EntryFilterSerializer])
class EntriesView(ListAPIView[Any]):
    """List the entries, in the order in which they were made."""

    serializer_class = EventEntrySerializer

    def get_queryset(self) -> Any:
        event = get_event(**self.kwargs)
        prefetch_related_objects([event], "staff")  # Each entry asks who may read its fields.
        name = normalize_name(read_input(requests.EntryFilterSerializer, self.request)["name"])
        return entries_named(event, name) if name else entries_of(event)

    @extend_schema(request=requests.PastedNamesSerializer, responses={201: EnteredNamesSerializer})
    def post(self, request: Request, event_id: int) -> Response:
        """Enter a list of names, all or none.

        A name that the hall knows means that player, unless it is in `new`. Any other is a guest.
        """
        event, data = get_event(event_id), read_input(requests.PastedNamesSerializer, request)
        text, columns, by = data["names"], data["columns"], get_actor(request)
        listed = pasting.read_paste(event, text, columns, by=by)
        answers = answers_for_new(listed.names, data["new"])
        pasted = pasting.enter_names(event_id, text, columns=columns, answers=answers, by=by)
        new = {entry.pk for entry in pasted.entered}
        entered = [entry for entry in entries_of(event) if entry.pk in new]
        data = {
            "entered": entered,
            "skipped": pasted.skipped,
            "names": listed.names,
            "notes": listed.notes + pasted.notes,
            "known": _described(pasted.known, event_id),
        }
        return Response(EnteredNamesSerializer(data, context={"request": request}).data, 201)


class KnownNamesView(APIView):
    @endpoint(requests.NamesSerializer, returns=KnownNamesSerializer)
    def post(self, request: Request, data: Input, **ids: int) -> Input:
        """Tell which names a list holds and which players the hall knows, and enter nobody."""
        event, by = get_event(**ids), get_actor(request)
        listed = pasting.read_paste(event, data["names"], data["columns"], by=by)
        found = players_called(map(normalize_name, listed.names)).values()
        return {
            "names": listed.names,
            "notes": listed.notes,
            "known": _described(
                sorted({p for each in found for p in each}, key=str), ids["event_id"]
            ),
        }


class JoinEventView(APIView):
    @endpoint(requests.JoiningSerializer, returns=EventEntrySerializer)
    def post(self, request: Request, data: Input, **ids: int) -> Entry:
        """Enter yourself. Sending this again returns the same entry."""
        answers = answers_for_new(data["partners"], data.pop("new"))
        event, by = get_event(**ids), get_actor(request)
        return entries.join_event(event.pk, by=by, answers=answers, **data)


class PassesView(APIView):
    @endpoint(requests.WantedPassesSerializer, returns=PassesSerializer, status=201)
    def post(self, request: Request, data: Input, **ids: int) -> Response:
        """Make a pass for each guest, or for one entry's. It acts only in this event."""
        links = passes.issue_passes(get_event(**ids).pk, **data, by=get_actor(request))
        made = [{"name": link.player.name, "url": public_url(request, link.path)} for link in links]
        return Response({"passes": made}, 201, headers={"Cache-Control": "no-store"})


class CheckInEveryoneView(APIView):
    @endpoint()
    def post(self, request: Request, **ids: int) -> None:
        entries.check_in_everyone(get_event(**ids).pk, by=get_actor(request))


class EntryView(APIView):
    @endpoint(returns=EditableEntrySerializer)
    def get(self, request: Request, **ids: int) -> Entry:
        return get_entry(**ids)

    @extend_schema(request=requests.EntryArrangementSerializer, responses=EditableEntrySerializer)
    def patch(self, request: Request, **ids: int) -> Response:
        """Award byes or fix a table. Both apply from the next time that a round is paired."""
        entry = get_entry(**ids)
        data = read_input(requests.EntryArrangementSerializer, request, partial=True)
        arranged = arrangements.arrange_entry(entry.pk, by=get_actor(request), **data)
        return Response(EditableEntrySerializer(arranged, context={"request": request}).data)

    @endpoint()
    def delete(self, request: Request, **ids: int) -> None:
        """Remove an entry that has not played. An entry that has played can only be dropped."""
        entries.remove_entry(get_entry(**ids).pk, by=get_actor(request))


class CheckInView(APIView):
    @endpoint(requests.EntryCheckInSerializer, returns=EventEntrySerializer)
    def post(self, request: Request, data: Input, **ids: int) -> Entry:
        return entries.check_in(get_entry(**ids).pk, by=get_actor(request), **data)


class DropEntryView(APIView):
    @endpoint(returns=EventEntrySerializer)
    def post(self, request: Request, **ids: int) -> Entry:
        entries.drop(get_entry(**ids).pk, by=get_actor(request))
        return get_entry(**ids)


class AdmitEntryView(APIView):
    @endpoint(returns=EventEntrySerializer)
    def post(self, request: Request, **ids: int) -> Entry:
        """Let in an entry that is on the waiting list or has dropped."""
        return entries.admit(get_entry(**ids).pk, by=get_actor(request))


class EntrySidesView(APIView):
    @endpoint(requests.EntrySidesSerializer, returns=EventEntrySerializer)
    def put(self, request: Request, data: Input, **ids: int) -> Entry:
        """Set the factions or pantheons that a player can play. An empty list means any."""
        entry, by = get_entry(**ids), get_actor(request)
        arrangements.choose_sides(entry.pk, _player_id(entry, data, by), data["sides"], by=by)
        return get_entry(**ids)


class RegistrationsView(ListAPIView[Any]):
    """List the decks of an entry that you may see. An official's reading of one is logged."""

    serializer_class = RegisteredDeckSerializer

    def get_queryset(self) -> Any:
        entry, by = get_entry(**self.kwargs), get_actor(self.request)
        require_list_access(by, entry)
        return read_lists(entry.event, entry, by=by)

    @endpoint(requests.NewRegistrationSerializer, returns=RegisteredDeckSerializer, status=201)
    def post(self, request: Request, data: Input, **ids: int) -> Registration:
        """Register a deck as it is now. An illegal deck is refused, with all its problems."""
        entry, by = get_entry(**ids), get_actor(request)
        player_id = _player_id(entry, data, by)
        if "text" in data:
            limit_large_request(request)
            return decks.register_list(entry.pk, player_id, data["text"], name=data["name"], by=by)
        return decks.register_deck(entry.pk, player_id, _deck_version(data, by), by=by)


class RegistrationView(APIView):
    @endpoint()
    def delete(self, request: Request, registration_id: int, **ids: int) -> None:
        decks.withdraw_deck(get_entry(**ids).pk, registration_id, by=get_actor(request))


class AcceptDeckView(APIView):
    @endpoint(returns=RegisteredDeckSerializer)
    def post(self, request: Request, registration_id: int, **ids: int) -> Registration:
        """Accept a deck that has cards which the hall does not know."""
        return _change_deck(decks.accept_deck, request, get_entry(**ids), registration_id)


class ChooseDeckView(APIView):
    @endpoint(returns=RegisteredDeckSerializer)
    def post(self, request: Request, registration_id: int, **ids: int) -> Registration:
        """Play this deck from the next match that begins."""
        return _change_deck(decks.choose_deck, request, get_entry(**ids), registration_id)


def _change_deck(
    service: Callable[..., Registration], request: Request, entry: Entry, registration_id: int
) -> Registration:
    by = get_actor(request)
    changed = service(entry.pk, registration_id, by=by)
    # The answer holds the list, so it counts as a reading.
    read_lists(entry.event, entry, by=by)
    return changed


def _player_id(entry: Entry, data: Input, by: Actor) -> int:
    """Return the member that the request names. The default is the sender, or else the first."""
    players = [member.player_id for member in entry.members.all()]
    return int(data.get("player") or (by.player_id if by.player_id in players else 0) or players[0])


def _deck_version(data: Input, by: Actor) -> DeckVersion:
    # A registered list can be read back, which would open its login's decks to an event's token.
    reader = SPECTATOR if by.held_to_event else by
    found = get_visible_deck(str(data["deck"]), str(data.get("version", "")), by=reader)
    if (version := found.version or found.deck.latest) is None:
        raise ValidationError({"deck": "That deck is only a draft. Save a version first."})
    return version


def _described(players: Sequence[Player], event_id: int) -> list[Input]:
    last = last_events([player.pk for player in players], besides=event_id)
    return [{"id": p.pk, "name": p.name, "last_event": last.get(p.pk)} for p in players]
