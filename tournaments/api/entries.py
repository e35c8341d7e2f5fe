"""Entries, with their decks and penalties."""

from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.limits import limit_large_request
from decks.access import show
from decks.models import DeckVersion
from tournaments.access import is_member, require_deck_access, require_staff
from tournaments.api import requests, responses
from tournaments.api.base import Resource, no_content
from tournaments.models import Registration
from tournaments.selectors.events import entries_of
from tournaments.services import arrangements, conduct, decks, entries


class _OfEntry(Resource):
    def player_in(self, given: dict[str, Any]) -> int:
        players = [member.player_id for member in self.entry.members.all()]
        own = self.by.player_id
        return int(given.get("player") or (own if own and own in players else players[0]))


class Entries(_OfEntry):
    lookup_url_kwarg = "entry_id"
    serializer_class = responses.EventEntry

    def list(self, request: Request, event_id: int) -> Response:
        return self.paged(entries_of(self.event))

    @extend_schema(request=requests.PastedNames, responses={201: responses.EnteredNames})
    def create(self, request: Request, event_id: int) -> Response:
        """Enters a list of names, all or none. A name that is new to the hall becomes a guest."""
        names = self.given(requests.PastedNames)["names"]
        pasted = entries.enter_names(self.event.pk, names, by=self.by)
        new = {entry.pk for entry in pasted.entered}
        entered = [entry for entry in entries_of(self.event) if entry.pk in new]
        answer = responses.EnteredNames({"entered": entered, "skipped": pasted.skipped})
        return Response(answer.data, status=status.HTTP_201_CREATED)

    @extend_schema(request=requests.Joining)
    @action(detail=False, methods=["post"])
    def join(self, request: Request, event_id: int) -> Response:
        """Enters you. Asked again, it gives the same entry."""
        given = self.given(requests.Joining)
        return self.one(entries.join_event(self.event.pk, by=self.by, **given))

    @extend_schema(request=None, responses={204: None})
    @action(detail=False, methods=["post"], url_path="check-in-everyone")
    def check_in_everyone(self, request: Request, event_id: int) -> Response:
        entries.check_in_everyone(self.event.pk, by=self.by)
        return no_content()

    def retrieve(self, request: Request, event_id: int, entry_id: int) -> Response:
        return self.one(self.entry)

    @extend_schema(request=requests.EntryArrangement)
    def partial_update(self, request: Request, event_id: int, entry_id: int) -> Response:
        """Awards byes, or fixes a table, from the next time that a round is paired."""
        entry = self.entry
        held = {"awarded_byes": entry.awarded_byes, "fixed_table": entry.fixed_table}
        given = held | self.given(requests.EntryArrangement, partial=True)
        return self.one(arrangements.arrange_entry(entry.pk, by=self.by, **given))

    def destroy(self, request: Request, event_id: int, entry_id: int) -> Response:
        """For an entry that has not played. Drop one that has."""
        entries.remove_entry(self.entry.pk, by=self.by)
        return no_content()

    @extend_schema(request=requests.EntryCheckIn)
    @action(detail=True, methods=["post"], url_path="check-in")
    def check_in(self, request: Request, event_id: int, entry_id: int) -> Response:
        given = self.given(requests.EntryCheckIn)
        return self.one(entries.check_in(self.entry.pk, by=self.by, **given))

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def drop(self, request: Request, event_id: int, entry_id: int) -> Response:
        return self.one(entries.drop(self.entry.pk, by=self.by))

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def admit(self, request: Request, event_id: int, entry_id: int) -> Response:
        """Lets in one who waits, or one who dropped."""
        return self.one(entries.admit(self.entry.pk, by=self.by))

    @extend_schema(request=requests.EntrySides)
    @action(detail=True, methods=["put"])
    def sides(self, request: Request, event_id: int, entry_id: int) -> Response:
        """The factions or pantheons that a player can play. None means any."""
        given = self.given(requests.EntrySides)
        arrangements.choose_sides(self.entry.pk, self.player_in(given), given["sides"], by=self.by)
        return self.one(entries_of(self.event).get(pk=entry_id))


class Registrations(_OfEntry):
    lookup_url_kwarg = "registration_id"
    serializer_class = responses.RegisteredDeck

    def list(self, request: Request, event_id: int, entry_id: int) -> Response:
        """For the entry's players and the staff, until the organiser opens the lists."""
        require_deck_access(self.by, self.entry)
        return self.paged(self._held())

    @extend_schema(request=requests.NewRegistration)
    def create(self, request: Request, event_id: int, entry_id: int) -> Response:
        """Freezes a deck for the event. An illegal one is refused with all its problems."""
        given = self.given(requests.NewRegistration)
        whose = (self.entry.pk, self.player_in(given))
        if "text" in given:
            limit_large_request(request)
            made = decks.register_list(*whose, given["text"], name=given["name"], by=self.by)
        else:
            made = decks.register_deck(*whose, self._version(given), by=self.by)
        return self.one(self._held().get(pk=made.pk), created=True)

    def destroy(self, request: Request, registration_id: int, **ids: int) -> Response:
        decks.withdraw_deck(self.entry.pk, registration_id, by=self.by)
        return no_content()

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def accept(self, request: Request, registration_id: int, **ids: int) -> Response:
        """Lets a deck with cards that the hall does not know be played."""
        return self.one(decks.accept_deck(self.entry.pk, registration_id, by=self.by))

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def choose(self, request: Request, registration_id: int, **ids: int) -> Response:
        """Plays this deck from the next match that begins."""
        return self.one(decks.choose_deck(self.entry.pk, registration_id, by=self.by))

    def _held(self) -> QuerySet[Registration]:
        held = Registration.objects.filter(member__entry=self.entry)
        return held.select_related("version__deck").prefetch_related("member__decks")

    def _version(self, given: dict[str, Any]) -> DeckVersion:
        shown = show(str(given["deck"]), str(given.get("version", "")), by=self.by)
        version = shown.version or shown.deck.latest
        if version is None:
            raise ValidationError({"deck": "That deck is only a draft. Save a version first."})
        return version


class Penalties(Resource):
    lookup_url_kwarg = "penalty_id"
    serializer_class = responses.EntryPenalty

    def list(self, request: Request, event_id: int, entry_id: int) -> Response:
        """For the entry's players and the staff."""
        if not is_member(self.by, self.entry):
            require_staff(self.by, self.event, "see another's penalties")
        return self.paged(self.entry.penalties.all())

    @extend_schema(request=requests.NewPenalty)
    def create(self, request: Request, event_id: int, entry_id: int) -> Response:
        """A loss is served at the table that the entry is playing at, or else at its next."""
        given = conduct.penalise(self.entry.pk, by=self.by, **self.given(requests.NewPenalty))
        return self.one(self.entry.penalties.get(pk=given.pk), created=True)

    def destroy(self, request: Request, penalty_id: int, **ids: int) -> Response:
        """A result that it caused stays until it is corrected."""
        conduct.revoke_penalty(self.entry.pk, penalty_id, by=self.by)
        return no_content()
