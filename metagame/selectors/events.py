"""Reads who played which deck in one event, as far as everyone may know."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from matches.models import Match, Result, Seat
from matches.scores import Score
from metagame.counting import Table
from tournaments.models import Event, PairingSide, Registration
from tournaments.results.labels import label_in
from tournaments.selectors.lists import labels_by_member, opened_lists


class KnownDeck(NamedTuple):
    """A player's deck. It has a label, a public list, or both."""

    member_id: int
    entry_id: int
    label: str
    registration: Registration | None


@dataclass(frozen=True)
class EventDecks:
    decks: list[KnownDeck]
    #: The matches that were played, with places in `decks`.
    tables: list[Table]
    #: How many entries were paired.
    entries: int


def read_event(event: Event) -> EventDecks:
    """Return the event's known decks. Its lists count once it is finished and they are open."""
    labels, lists = labels_by_member(event), _lists_at_seats(event)
    members = defaultdict(list)
    for member_id, entry_id, player_id in event.members.values_list("pk", "entry", "player"):
        members[entry_id].append((member_id, player_id))
    places = PairingSide.objects.filter(round__event=event, round__published_at__isnull=False)
    rows = places.order_by("round__number", "pairing_id", "position").values_list(
        "round__number", "entry", "pairing__match"
    )
    decks: dict[KnownDeck, int] = {}
    sides: dict[int, list[list[int]]] = defaultdict(list)
    for round, entry_id, match_id in rows:
        side = []
        for member_id, player_id in members[entry_id]:
            label = label_in(round, labels.get(member_id, ()))
            deck = KnownDeck(member_id, entry_id, label, lists.get((match_id, player_id)))
            if deck.label or deck.registration:
                side.append(decks.setdefault(deck, len(decks)))
        sides[match_id].append(side)
    scores = _played_scores(event)
    tables = [Table(sides[pk], scores[pk].leaders) for pk in sides if pk in scores]
    return EventDecks(list(decks), tables, len({entry_id for _, entry_id, _ in rows}))


def _lists_at_seats(event: Event) -> dict[tuple[int, int], Registration]:
    """Return the public list of each seat, by the ids of its match and its player."""
    opened = defaultdict(list)
    for deck in opened_lists(event) if event.finished else ():
        opened[deck.member.player_id].append(deck)
    if not opened:
        return {}
    seats = Seat.objects.filter(match__pairing__round__event=event)
    return {
        (match_id, player_id): deck
        for match_id, player_id, version_id, side in seats.values_list(
            "match", "player", "deck", "plays_as"
        )
        for deck in opened.get(player_id, ())
        if deck.was_at_seat(version_id, side)
    }


def _played_scores(event: Event) -> dict[int, Score]:
    played = Match.objects.filter(
        pairing__round__event=event, result__status=Result.Status.CONFIRMED, result__forfeit=False
    )
    return {
        match_id: Score(tuple(wins), all_lose=all_lose)
        for match_id, wins, all_lose in played.values_list("pk", "result__wins", "result__all_lose")
    }
