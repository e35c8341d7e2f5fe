"""Names the decks that were played in matches, as far as the viewer may see them.

An event's staff see no more here than anyone does, since their reading of a hidden list is logged.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from django.db.models import Exists, OuterRef
from django.urls import reverse

from accounts.actors import Actor
from decks.models import Deck, DeckVersion
from realms.models import OnlineSeat
from stories.played import PlayedMatch, Sitter, Way
from tournaments.models import Member
from tournaments.results.labels import label_in
from tournaments.results.values import PastLabel
from tournaments.selectors.lists import SHOWS_LISTS

#: The most seats to name in one query.
_BATCH = 5000


class SeenDeck(NamedTuple):
    name: str
    #: Empty if it has no page for this viewer.
    url: str = ""


Seated = tuple[PlayedMatch, Sitter]


def decks_seen(seats: Iterable[Seated], *, by: Actor) -> dict[int, SeenDeck]:
    """Return the decks by their seats' ids. A seat whose deck is hidden or unknown is left out."""
    found: dict[int, SeenDeck] = {}
    left = iter(seats)
    while batch := list(islice(left, _BATCH)):
        found.update(_in_events([each for each in batch if each[0].event_id], by))
        found.update(_outside_events([each for each in batch if not each[0].event_id], by))
        found.update(_own_presets(batch, by))
    return found


def _in_events(seats: Sequence[Seated], by: Actor) -> Iterator[tuple[int, SeenDeck]]:
    members = Member.objects.filter(
        event__in={match.event_id for match, _ in seats},
        player__in={sitter.player_id for _, sitter in seats},
    ).annotate(
        is_open=SHOWS_LISTS,
        is_own=Exists(Member.objects.filter(entry=OuterRef("entry"), player=by.player_id or 0)),
    )
    by_seat = {(m.event_id, m.player_id): m for m in members.prefetch_related("decks", "labels")}
    urls: dict[int, str] = {}
    for match, sitter in seats:
        if not (member := by_seat.get((match.event_id or 0, sitter.player_id))):
            continue
        deck = member.deck_played(sitter.version_id, sitter.plays_as)
        if deck and (member.is_own or (member.is_open and not match.forfeit)):
            if member.pk not in urls:
                urls[member.pk] = reverse(
                    "tournaments:decks", args=[match.event_id, member.entry_id]
                )
            yield sitter.seat_id, SeenDeck(deck.name, urls[member.pk])
        elif label := label_in(match.round or 0, _labels(member)):
            yield sitter.seat_id, SeenDeck(label)


def _outside_events(seats: Sequence[Seated], by: Actor) -> Iterator[tuple[int, SeenDeck]]:
    """Someone else's deck is named if it is public, and the match shows their cards."""
    versions = DeckVersion.objects.select_related("deck").defer("lines", "deck__draft")
    by_id = versions.in_bulk({sitter.version_id for _, sitter in seats} - {None})
    for match, sitter in seats:
        if not (version := by_id.get(sitter.version_id)):
            continue
        deck = version.deck
        is_public = (
            deck.visibility == Deck.Visibility.PUBLIC and version.shared and not deck.retired
        )
        is_shown = match.score is not None and (match.opened or sitter.shows_cards)
        if deck.owner_id == by.player_id or (
            is_public and (is_shown or sitter.player_id == by.player_id)
        ):
            url = "" if deck.retired else version.get_absolute_url()
            yield sitter.seat_id, SeenDeck(deck.name, url)


def _own_presets(seats: Sequence[Seated], by: Actor) -> Iterator[tuple[int, SeenDeck]]:
    own = [
        sitter.seat_id
        for match, sitter in seats
        if match.way == Way.ONLINE and sitter.player_id == by.player_id and not sitter.version_id
    ]
    presets = OnlineSeat.objects.filter(pk__in=own).exclude(preset="")
    return ((pk, SeenDeck(name)) for pk, name in presets.values_list("pk", "preset"))


def _labels(member: Member) -> list[PastLabel]:
    return [PastLabel(each.name, each.round) for each in member.labels.all()]
