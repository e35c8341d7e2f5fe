"""How long the pages that span a season take, in a hall with years of events.

    python -m benchmarks.season [--events 200] [--matches 100000] [--players 1000] [--only REGEX]
    DATABASE_URL=postgres://... python -m benchmarks.season

Every event is in one series, which is the most that a table can hold. Each request goes through
the whole of Django. "Fresh" is with nothing cached, as for the first reader after a change, and
"again" is for every reader after that. Each is the median of `--times`, and both must meet the
target. Exit 1: a page missed it.
"""

import gc
import re
import sys
from statistics import median

import benchmarks.scratch  # noqa: F401

# isort: split
from django.conf import settings
from django.db import connection
from django.db.models import Count
from django.test import Client

from accounts.actors import SYSTEM
from accounts.models import Player
from benchmarks import read_options
from benchmarks.deck_history import add_lists
from benchmarks.history import ROUNDS, analyze, create_history
from benchmarks.timing import time_call
from cards.models import Card
from cards.services.samples import install_samples
from decks.selectors import public_decks
from games.registry import get_game
from hall.sharing import forget_what_is_shared
from matches.models import Match
from metagame.selectors.archetypes import archetype_rows
from metagame.selectors.cards import card_rows
from metagame.selectors.scope import Scope
from ratings.services.rating import rebuild_ratings
from series.models import Series
from series.services.series import add_event, create_series
from tournaments.models import Event, Registration

TARGET_MS = 200


def pages(series: Series, player: Player) -> list[str]:
    """The player is whoever has entered the most events."""
    return [
        "/series/",
        f"/series/{series.pk}/",
        f"/series/{series.pk}/events/",
        f"/series/{series.pk}/players/{player.pk}/",
        f"/series/{series.pk}/projector/",
        f"/api/v1/series/{series.pk}/standings/",
        f"/ratings/players/{player.pk}/",
        f"/players/{player.pk}/matches/",
        f"/players/{player.pk}/opponents/",
        f"/api/v1/players/{player.pk}/matches/",
        f"/events/players/{player.pk}/",
        f"/api/v1/players/{player.pk}/places/",
    ]


def metagame_pages(series: Series) -> list[str]:
    """The archetype, the card and the public deck are the most played."""
    game = get_game("mythrel")
    archetype = archetype_rows(Scope(game))[0].archetype.pk
    played = (Card.objects.filter(name=row.name).first() for row in card_rows(Scope(game)))
    card = next(filter(None, played))
    deck = public_decks().annotate(entered=Count("versions__registrations")).latest("entered")
    return [
        *(f"/metagame/mythrel/{tab}" for tab in ("", "matchups/", "cards/", "lists/")),
        f"/metagame/mythrel/?series={series.name}",
        f"/metagame/archetypes/{archetype}/",
        f"/metagame/lists/{Registration.objects.last().pk}/",
        *(
            f"/api/v1/metagame/{tab}?game=mythrel"
            for tab in ("", "matchups/", "trends/", "cards/", "lists/")
        ),
        f"/api/v1/metagame/archetypes/{archetype}/variants/",
        card.get_absolute_url(),
        deck.get_absolute_url(),
        "/decks/?order=results",
        f"/decks/?order=results&card={card.name},card",
    ]


def create_season(events: int, matches: int, players: int) -> Series:
    create_history(matches, field_size=matches // events // ROUNDS * 2, players=players)
    series = create_series(name="League", scoring="place", attendance_points=1, best=10, by=SYSTEM)
    for event in Event.objects.all():
        add_event(series, event.pk, by=SYSTEM)
    install_samples(get_game("mythrel"))
    counting = add_lists()
    print(f"Counting an event's metagame took {median(counting[-20:]):.0f} ms, by the end.")
    rebuild_ratings(by=SYSTEM)
    analyze()
    return series


def time_page(client: Client, path: str, times: int, *, fresh: bool) -> tuple[float, float]:
    """Return the medians of the clock's milliseconds, and of the processor's in this process."""
    timings = []
    for _ in range(times):
        if fresh:
            forget_what_is_shared()
        response, clock, cpu = time_call(client.get, path)
        if response.status_code != 200:
            sys.exit(f"{path} answered {response.status_code}.")
        timings.append((clock, cpu))
    return median(clock for clock, _ in timings), median(cpu for _, cpu in timings)


def main() -> None:
    options = read_options(__doc__, events=200, matches=100_000, players=1000, times=7, only="")
    settings.ALLOWED_HOSTS = ["*"]
    series = create_season(options.events, options.matches, options.players)
    player = Player.objects.annotate(entered=Count("memberships")).order_by("-entered", "pk")[0]
    sizes = f"{Event.objects.count():,} events and {Match.objects.count():,} matches"
    print(f"{sizes}, on {connection.display_name}. The player entered {player.entered}.")
    print(f"{'ms':<56}{'fresh':>8}{'its CPU':>8}{'again':>8}")
    client, missed = Client(), 0
    every_page = [*pages(series, player), *metagame_pages(series)]
    # As a web process of `serve` does.
    gc.freeze()
    gc.set_threshold(5_000)
    for path in (path for path in every_page if re.search(options.only, path)):
        fresh, cpu = time_page(client, path, options.times, fresh=True)
        again, _ = time_page(client, path, options.times, fresh=False)
        is_slow = max(fresh, again) > TARGET_MS
        missed += is_slow
        print(f"{path:<56}{fresh:>8.1f}{cpu:>8.1f}{again:>8.1f}{'  MISSED' * is_slow}", flush=True)
    print(f"{missed} missed the target of {TARGET_MS} ms.")
    sys.exit(missed > 0)


if __name__ == "__main__":
    main()
