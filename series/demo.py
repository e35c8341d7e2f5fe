"""The demo's weekly league: some weeks that are finished, and one to come."""

from collections.abc import Mapping, Sequence
from datetime import timedelta
from decimal import Decimal
from random import Random

from django.utils import timezone

from accounts.actors import SYSTEM, Actor
from accounts.models import Player
from decks.models import DeckVersion
from games.core.game import AnyGame
from matches.scores import Score
from series.models import Series
from series.selectors.next_event import WEEK
from series.services.repeating import enter_regulars, run_again
from series.services.series import create_series
from tournaments.local_times import by_the_clock
from tournaments.models import Event
from tournaments.selectors.rounds import tables_of
from tournaments.services import decks, events, fees, results, rounds
from tournaments.services.imported_dates import date_matches

WEEKS_PLAYED, ROUNDS = 4, 3
_SCORES = [(2, 0), (2, 1), (1, 2), (0, 2)] * 2 + [(1, 1)]


def add_demo_league(
    game: AnyGame, weeks: Sequence[Mapping[Player, DeckVersion]], random: Random
) -> None:
    """`weeks` has the players' decks for each week that is played."""
    league = create_series(
        name="Weekly League",
        about="The top four meet in a final. Its players are made up, and so are their results.",
        scoring=Series.Scoring.PLACE,
        attendance_points=1,
        best=WEEKS_PLAYED - 1,
        by=SYSTEM,
    )
    tonight = timezone.localtime().replace(hour=19, minute=0, second=0, microsecond=0)
    start = by_the_clock(tonight, timedelta(days=3) - WEEKS_PLAYED * WEEK)
    first = events.create_event(
        name="Weekly League, week 1",
        game=game.key,
        starts_at=start,
        planned_rounds=ROUNDS,
        fee=Decimal(5),
        currency="£",
        by=SYSTEM,
    )
    second = by_the_clock(start, WEEK)
    later = run_again(first.pk, starts_at=second, weeks=WEEKS_PLAYED, series=league.name, by=SYSTEM)
    *played, coming = first, *later
    for event, lists in zip(played, weeks, strict=True):
        _play(event, dict(random.sample(list(lists.items()), random.choice([6, 7, 8]))), random)
    events.update_event(coming.pk, needs_check_in=True, by=SYSTEM)
    early = enter_regulars(coming.pk, [[player.pk] for player in lists][:3], by=SYSTEM)
    fees.mark_paid(early[0].pk, by=SYSTEM)


def _play(event: Event, lists: Mapping[Player, DeckVersion], random: Random) -> None:
    entries = enter_regulars(event.pk, [[player.pk] for player in lists], by=SYSTEM)
    for entry, (player, version) in zip(entries, lists.items(), strict=True):
        decks.register_deck(entry.pk, player.pk, version, by=Actor.of(player))
    event.entries.update(paid_at=event.starts_at)
    for _ in range(ROUNDS):
        round = rounds.publish_round(rounds.pair_round(event.pk, by=SYSTEM).pk, by=SYSTEM)
        for table in tables_of(round).exclude(match=None):
            results.report_table(table.pk, Score(random.choice(_SCORES)), by=SYSTEM)
    date_matches(event)
    events.finish_event(event.pk, open_lists=True, by=SYSTEM)
