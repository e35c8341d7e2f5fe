"""Which events a page or a request is about."""

from dataclasses import dataclass
from datetime import date, datetime, time
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import Count, QuerySet, Sum
from django.utils import timezone

from decks.judging import deck_games
from games.core.game import AnyGame
from games.registry import all_games, get_game
from metagame.models import Archetype, EventTally
from series.models import Series
from tournaments.models import Event

#: For `annotate`: the sums that `Record` takes, in its order.
SUMS = {"won": Sum("wins"), "lost": Sum("losses"), "drawn": Sum("draws")}


class Coverage(NamedTuple):
    events: int
    entries: int
    #: The entries whose deck is known.
    known: int
    lists: int


@dataclass(frozen=True)
class Scope:
    game: AnyGame
    #: A format's key.
    format: str = ""
    series: Series | None = None
    #: The first and the last day, in the hall's time zone.
    first: date | None = None
    last: date | None = None

    @property
    def events(self) -> QuerySet[Event]:
        wanted: dict[str, Any] = {
            "game": self.game.key,
            "format": self.format,
            "in_series__series": self.series,
            "starts_at__gte": self.first and _moment(self.first, time.min),
            "starts_at__lte": self.last and _moment(self.last, time.max),
        }
        return Event.objects.filter(**{name: value for name, value in wanted.items() if value})

    @property
    def tallies(self) -> QuerySet[Event, Any]:
        """A subquery for `tally__in`."""
        return self.events.values("pk")

    @cached_property
    def coverage(self) -> Coverage:
        sums = {f"all_{name}": Sum(name, default=0) for name in Coverage._fields[1:]}
        counted = EventTally.objects.filter(event__in=self.tallies, known__gt=0)
        return Coverage(*counted.aggregate(events=Count("pk"), **sums).values())


def _moment(day: date, at: time) -> datetime:
    # The calendar's very first and last days have no time in UTC in some zones.
    day = min(max(day, date(2, 1, 1)), date(9998, 12, 31))
    return timezone.make_aware(datetime.combine(day, at))


def series_with_tallies(game: AnyGame) -> QuerySet[Series]:
    counted = EventTally.objects.filter(event__game=game.key, known__gt=0)
    return Series.objects.filter(pk__in=counted.values("event__in_series__series"))


def latest_game() -> AnyGame:
    """Return the game of the latest event that counts, or else the first that has decks."""
    counted = EventTally.objects.filter(known__gt=0).order_by("-event__starts_at")
    key = counted.values_list("event__game", flat=True).first()
    return get_game(key) if key else deck_games()[0]


def games_with_a_metagame() -> list[AnyGame]:
    """A game without decks has one only if imported results have labels."""
    labelled = set(Archetype.objects.filter(named=True).values_list("game", flat=True).distinct())
    return [game for game in all_games() if game.deck_rules or game.key in labelled]
