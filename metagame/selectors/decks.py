"""A deck's record in events with open lists, and a player's own record with a deck or a card."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.db.models import Count

from accounts.actors import Actor
from decks.access import VisibleDeck
from decks.models import DeckVersion
from files.names import normalize_name
from games.core.game import AnyGame
from matches.models import Result, Seat
from matches.scores import Score
from metagame.counting import Record
from metagame.models import Play
from metagame.selectors.lists import PublicList, public_lists
from metagame.selectors.scope import SUMS
from metagame.selectors.variants import main_deck

LATEST_SHOWN = 5


@dataclass(frozen=True)
class DeckRecord:
    record: Record
    #: How many times it was entered, by anyone.
    entries: int
    latest: list[PublicList]


def deck_record(visible: VisibleDeck) -> DeckRecord:
    """Return the record of the versions that the viewer may see."""
    plays = Play.objects.filter(registration__version__in=visible.versions.values("pk"))
    entries, *results = plays.aggregate(entries=Count("pk"), **SUMS).values()
    if not entries:
        return DeckRecord(Record(), 0, [])
    latest = plays.order_by("-tally__event__starts_at", "member__entry__place__place")
    ids = latest.values_list("pk", flat=True)[:LATEST_SHOWN]
    return DeckRecord(Record(*results), entries, public_lists(ids))


def own_record_with_deck(by: Actor, visible: VisibleDeck) -> Record:
    return _own_record(by, visible.versions.values("pk"))


def own_record_with_card(by: Actor, game: AnyGame, name: str) -> Record:
    if by.player is None:
        return Record()
    played = Seat.objects.filter(player=by.player).values("deck")
    versions = DeckVersion.objects.filter(pk__in=played, deck__game=game.key)
    key, rows = normalize_name(name), versions.values_list("pk", "lines")
    return _own_record(by, [pk for pk, lines in rows if key in main_deck(lines).copies])


def _own_record(by: Actor, version_ids: Iterable[Any]) -> Record:
    """Count every match that the actor played with these versions: in events, online or casual."""
    record = Record()
    if by.player is None:
        return record
    seats = Seat.objects.filter(
        player=by.player,
        deck__in=version_ids,
        match__result__status=Result.Status.CONFIRMED,
        match__result__forfeit=False,
    )
    for side, wins, all_lose in seats.values_list(
        "side", "match__result__wins", "match__result__all_lose"
    ):
        record.add(side, Score(tuple(wins), all_lose=all_lose).leaders)
    return record
